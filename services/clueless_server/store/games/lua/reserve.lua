#!lua
-- Returns the code reserved under a key. The fresh code is reserved if the key has none, or has
-- the one being replaced. It returns nothing if the fresh code is taken.
-- The game is a stub until its first commit, and vanishes if that never comes.
local key, fresh, replacing = RESERVATION .. ARGS[1], ARGS[2], ARGS[3]
local STUB_MS = 120000

local code = call('GET', key)
if code and code ~= replacing and call('EXISTS', GAME .. code) == 1 then return code end
if call('EXISTS', GAME .. fresh) == 1 then return false end
call('HSET', GAME .. fresh, 'version', 0, 'ticket', key)
call('PEXPIRE', GAME .. fresh, STUB_MS)
call('SET', key, fresh, 'PX', STUB_MS)
return fresh
