#!lua flags=allow-oom
-- Notes that a partition has been away, if it has. Returns how many games it holds, and whether
-- it had never been used before.
local now = now_ms()

if ARGS[1] then call('HSET', OUTAGE, 'barred', now) end
return {call('ZCARD', WAKE), call('HSETNX', OUTAGE, 'since', now)}
