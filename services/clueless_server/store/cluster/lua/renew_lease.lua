#!lua flags=allow-oom
-- Renews an actor's lease. A revoked lease is never renewed. The replies are those of
-- Renewal in leases.py.
local actor, pid = ARGS[1], ARGS[2]

local lapses = call('ZSCORE', LEASES, actor)
if not lapses then return 'revoked' end
local now = now_ms()
call('ZADD', LEASES, now + LEASE_MS, actor)
call('HSET', ACTOR .. actor, 'pid', pid)
local node = call('HGET', ACTOR .. actor, 'node')
-- If a node stayed suspect despite this sign of life, a frozen one could look no worse than it.
call('ZREM', SUSPECT, node)
if call('ZSCORE', DRAINING, node) then return 'draining' end
if tonumber(lapses) < now then return 'late' end
if call('SCARD', OWNED .. actor) == 0 and call('ZCOUNT', GATEWAYS, now - 10 * LEASE_MS, '+inf') == 0 then
  return 'orphaned'
end
return 'held'
