#!lua flags=allow-oom
-- Adds to a count that lasts for a fixed time from its first attempt, and returns the count.
local key, step, window_ms = ATTEMPTS .. ARGS[1], ARGS[2], ARGS[3]

local count = call('INCRBY', key, step)
if count <= 0 then call('DEL', key) else call('PEXPIRE', key, window_ms, 'NX') end
return count
