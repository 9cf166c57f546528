#!lua flags=allow-oom
-- Gives an actor that is about to start its first lease, if its node's budget allows.
local actor, node, shared, budget, lease_ms, even_if_suspect = unpack(ARGS)

if not even_if_suspect and call('ZSCORE', SUSPECT, node) then return 0 end
local used = 0
for _, other in ipairs(call('ZRANGE', LEASES, 0, -1)) do
  local place = call('HMGET', ACTOR .. other, 'node', 'shared')
  if place[1] == node and tonumber(place[2]) == shared then used = used + 1 end
end
if used >= budget then return 0 end
call('HSET', ACTOR .. actor, 'node', node, 'shared', shared, 'pid', 0)
call('ZADD', LEASES, now_ms() + lease_ms, actor)
return 1
