#!lua flags=no-writes
-- Returns every actor that holds a lease, the nodes to keep away from, and how many gateways.
local actors = {}
for index, actor in ipairs(call('ZRANGE', LEASES, 0, -1)) do
  local fields = call('HMGET', ACTOR .. actor, 'node', 'shared', 'pid')
  actors[index] = {actor, fields[1], fields[2], fields[3], call('SCARD', OWNED .. actor)}
end
return {
  actors, call('ZRANGE', DRAINING, 0, -1), call('ZRANGE', SUSPECT, 0, -1),
  call('ZCOUNT', GATEWAYS, now_ms(), '+inf'),
}
