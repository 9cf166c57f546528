#!lua flags=no-writes
-- Returns a hash's fields, and how long it is kept.
local key = KEYS[1] .. ARGS[2] .. ARGS[1]
return {call('HGETALL', key), call('PTTL', key)}
