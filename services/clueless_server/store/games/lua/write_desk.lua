#!lua
-- Replaces a seat's desk, unless a teammate has changed it first.
local code, seat, revision, desk = unpack(ARGS)
local game = GAME .. code

if call('EXISTS', game) == 0 then return 0 end
if (tonumber(call('HGET', game, 'revision:' .. seat)) or 0) ~= revision - 1 then return 0 end
require_permission('PUBLISH', CHANNEL .. code, '')
call('HSET', game, 'desk:' .. seat, desk, 'revision:' .. seat, revision)
call('PUBLISH', CHANNEL .. code, cmsgpack.pack({'desk', call('HINCRBY', game, 'desks', 1)}))
return 1
