-- This precedes every script in this folder.

-- Forgets an actor, which frees its games for others to claim.
local function revoke_lease(actor)
  call('DEL', ACTOR .. actor, OWNED .. actor)
  return call('ZREM', LEASES, actor)
end
