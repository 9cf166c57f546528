#!lua
-- Gives the code on a ticket, after writing a fresh one on it if it has none or a spent one.
-- The game is a stub until its first commit, and vanishes if that never comes.
local ticket, fresh, spent = TICKET .. ARGS[1], ARGS[2], ARGS[3]
local STUB_MS = 120000

local code = call('GET', ticket)
if code and code ~= spent and call('EXISTS', GAME .. code) == 1 then return code end
if call('EXISTS', GAME .. fresh) == 1 then return false end
call('HSET', GAME .. fresh, 'version', 0, 'ticket', ticket)
call('PEXPIRE', GAME .. fresh, STUB_MS)
call('SET', ticket, fresh, 'PX', STUB_MS)
return fresh
