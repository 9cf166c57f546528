#!lua flags=allow-oom
-- Deletes an actor's lease. With only_if_idle, it spares an actor that owns a game.
local actor, only_if_idle = ARGS[1], ARGS[2]

if only_if_idle and call('SCARD', OWNED .. actor) > 0 then return 0 end
return revoke_lease(actor)
