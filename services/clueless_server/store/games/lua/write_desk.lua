#!lua
-- Replaces a seat's desk, unless the writer has left or a teammate has changed it first.
local code, item, own_lists, seat, revision, desk = unpack(ARGS)
local game = GAME .. code

-- The commit that saves a player's leaving also takes the game off their lists. Comparing the
-- game's version instead would let every move defeat a write.
local function is_seated()
  for _, list in ipairs(own_lists) do
    if call('ZSCORE', LIST .. list, item) then return true end
  end
  return false
end

if call('EXISTS', game) == 0 or not is_seated() then return 0 end
if (tonumber(call('HGET', game, 'revision:' .. seat)) or 0) ~= revision - 1 then return 0 end
require_permission('PUBLISH', CHANNEL .. code, '')
call('HSET', game, 'desk:' .. seat, desk, 'revision:' .. seat, revision)
call('PUBLISH', CHANNEL .. code, cmsgpack.pack({'desk', call('HINCRBY', game, 'desks', 1)}))
return 1
