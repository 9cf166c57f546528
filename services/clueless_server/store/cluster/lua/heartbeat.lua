#!lua flags=allow-oom
-- Renews a gateway's lease, notes outages, and revokes the leases of actors that have let them
-- lapse.
local gateway, serving = ARGS[1], ARGS[2]
local SUSPECT_MS = 90000
-- After an outage everyone has this long to renew. An actor may take 4.5 s to find a new primary.
local GRACE_MS = 5000
local now = now_ms()

local run = string.match(call('INFO', 'server'), 'run_id:(%w+)') or ''
local beat, last_run, ended = unpack(call('HMGET', OUTAGE, 'beat', 'run', 'ended'))
if run ~= last_run or now - beat > SILENCE_MS then ended = now end
call('HSET', OUTAGE, 'beat', now, 'run', run, 'ended', ended)
if serving then
  local served = call('HGET', OUTAGE, 'served')
  if not served or now - served > SILENCE_MS then call('HSET', OUTAGE, 'barred', now) end
  call('HSET', OUTAGE, 'served', now)
end
call('ZADD', GATEWAYS, now + LEASE_MS, gateway)
call('ZREMRANGEBYSCORE', SUSPECT, 0, now)
call('ZREMRANGEBYSCORE', DRAINING, 0, now)
if now - ended < GRACE_MS then return {{}, {}} end

local lapsed, failing = call('ZRANGE', LEASES, 0, now, 'BYSCORE'), {}
for _, actor in ipairs(lapsed) do
  local node, pid = unpack(call('HMGET', ACTOR .. actor, 'node', 'pid'))
  call('ZADD', SUSPECT, now + SUSPECT_MS, node or '')
  -- An actor that never started may only mean that its node is busy starting others.
  if node and pid ~= '0' then failing[node] = true end
  revoke_lease(actor)
end
-- An actor that is still starting on a node that has just failed would hold its games for the
-- whole of its first, longer lease.
for _, actor in ipairs(lapsed[1] and call('ZRANGE', LEASES, 0, -1) or {}) do
  local node, pid = unpack(call('HMGET', ACTOR .. actor, 'node', 'pid'))
  if failing[node] and pid == '0' then
    revoke_lease(actor)
    lapsed[#lapsed + 1] = actor
  end
end
return {lapsed, call('ZRANGE', GATEWAYS, 0, now, 'BYSCORE')}
