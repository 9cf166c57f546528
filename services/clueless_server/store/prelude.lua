-- This precedes every script. Scripts do not roll back, so each checks first, then writes, and
-- publishes last. Those that keep the server going or free memory are marked allow-oom.
local ARGS = cmsgpack.unpack(ARGV[1])
local call = redis.call

local function now_ms()
  local time = call('TIME')
  return time[1] * 1000 + math.floor(time[2] / 1000)
end
