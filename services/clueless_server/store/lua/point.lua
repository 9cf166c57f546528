#!lua
-- Points a ticket to a game, unless it already points to one other than that being replaced.
local ticket, code, replacing, seconds = TICKET .. ARGS[1], ARGS[2], ARGS[3], ARGS[4]

local pointed = call('GET', ticket)
if pointed and pointed ~= replacing then return pointed end
call('SET', ticket, code, 'EX', seconds)
return code
