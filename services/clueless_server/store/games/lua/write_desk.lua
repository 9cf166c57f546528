#!lua
-- Replaces a seat's desk, unless the writer may have left or a teammate has changed it first.
-- Returns how often the game's desks have changed, or nothing.
local code, version, seat, revision, desk = unpack(ARGS)
local game = GAME .. code

-- Comparing the game's version itself would let every move defeat a write.
local stored = call('HMGET', game, 'version', 'roster', 'revision:' .. seat)
if not stored[1] or (tonumber(stored[2]) or 0) > version then return false end
if (tonumber(stored[3]) or 0) ~= revision - 1 then return false end
call('HSET', game, 'desk:' .. seat, desk, 'revision:' .. seat, revision)
return call('HINCRBY', game, 'desks', 1)
