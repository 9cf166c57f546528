#!lua flags=no-writes
-- Returns the number of the latest change to any player, and those who have changed after `since`.
-- In place of the players it returns nil if `since` is unknown, or too long ago.
local since = ARGS[1]

local latest = tonumber(call('ZRANGE', CHANGED, -1, -1, 'WITHSCORES')[2]) or 0
if since < 0 or since > latest or latest - since >= CHANGES_KEPT then return {latest, false} end
return {latest, call('ZRANGE', CHANGED, since + 1, latest, 'BYSCORE')}
