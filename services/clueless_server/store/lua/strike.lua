#!lua flags=allow-oom
-- Deletes an actor's lease: whatever it holds, or only if it holds no game.
local actor, only_if_idle = ARGS[1], ARGS[2]

if only_if_idle and call('SCARD', OWNED .. actor) > 0 then return 0 end
return strike(actor)
