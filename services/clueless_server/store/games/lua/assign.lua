#!lua
-- Points a reservation's key to a game, unless it already points to one other than
-- the game being replaced.
local key, code, replacing, seconds = RESERVATION .. ARGS[1], ARGS[2], ARGS[3], ARGS[4]

local assigned = call('GET', key)
if assigned and assigned ~= replacing then return assigned end
call('SET', key, code, 'EX', seconds)
return code
