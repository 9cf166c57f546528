#!lua flags=allow-oom
-- The first half of a claim, among the leases. It says whether the game's owner is still alive,
-- and otherwise whether the actor has room, in which case the game is counted as the actor's.
local code, actor, owner = unpack(ARGS)

if owner and call('ZSCORE', LEASES, owner) then return 'owned' end
local node, shared = unpack(call('HMGET', ACTOR .. actor, 'node', 'shared'))
if not node or call('ZSCORE', DRAINING, node) then return 'refused' end
local owned = OWNED .. actor
if shared == '0' and call('SCARD', owned) > call('SISMEMBER', owned, code) then return 'refused' end
call('SADD', owned, code)
return 'admitted'
