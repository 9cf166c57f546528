#!lua
-- Stores a new guest.
local guest, name, secret, keep_ms = GUEST .. ARGS[1], ARGS[2], ARGS[3], ARGS[4]

call('HSET', guest, 'name', name, 'secret', secret)
call('PEXPIRE', guest, keep_ms)
