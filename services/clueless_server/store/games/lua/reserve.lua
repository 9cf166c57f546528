#!lua
-- Takes a code, unless it is taken. The game is a stub until its first commit, and vanishes if
-- that never comes.
local code, ticket, stub_ms = unpack(ARGS)

if call('EXISTS', GAME .. code) == 1 then return 0 end
call('HSET', GAME .. code, 'version', 0, 'ticket', ticket)
call('PEXPIRE', GAME .. code, stub_ms)
return 1
