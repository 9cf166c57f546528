#!lua flags=allow-oom
-- Gives a game to an actor, under a higher epoch, unless its owner still holds a lease.
-- Returns the owner, whoever that is, or nothing if this actor cannot take the game.
local code, actor = ARGS[1], ARGS[2]

if call('EXISTS', GAME .. code) == 0 then return false end
local owner = call('HGET', GAME .. code, 'owner')
if owner and call('ZSCORE', LEASES, owner) then return {owner, 0} end

local node, shared = unpack(call('HMGET', ACTOR .. actor, 'node', 'shared'))
if not node or call('ZSCORE', DRAINING, node) then return false end
if shared == '0' and call('SCARD', OWNED .. actor) > 0 then return false end

call('HSET', GAME .. code, 'owner', actor)
call('HINCRBY', GAME .. code, 'epoch', 1)
call('SADD', OWNED .. actor, code)
if owner then call('HSET', GAME .. code, 'recovered', now_ms()) end
return {actor, owner and 1 or 0}
