#!lua flags=allow-oom
-- Gives a game to an actor, under a higher epoch, unless someone else has just claimed it.
-- Returns the owner, whoever that is, or nothing if the game is gone.
local code, actor, failed_owner = unpack(ARGS)

if call('EXISTS', GAME .. code) == 0 then return false end
local owner = call('HGET', GAME .. code, 'owner')
if owner and owner ~= failed_owner then return {owner, 0} end

call('HSET', GAME .. code, 'owner', actor)
call('HINCRBY', GAME .. code, 'epoch', 1)
if owner then call('HSET', GAME .. code, 'recovered', now_ms()) end
return {actor, owner and 1 or 0}
