#!lua flags=allow-oom
-- Gives up an actor's games. Each may come with a new time at which to wake it.
local actor, games = ARGS[1], ARGS[2]

for _, game in ipairs(games) do
  local code, wake = game[1], game[2]
  if call_unless_damaged('HGET', GAME .. code, 'owner') == actor then
    call('HDEL', GAME .. code, 'owner')
    if wake then call('ZADD', WAKE, 'XX', wake, code) end
  end
end
