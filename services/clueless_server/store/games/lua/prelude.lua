-- This precedes every script in this folder.

-- These match CommitResult in commits.py.
local SAVED, FENCED, DAMAGED, FULL = 1, 2, 3, 4

-- Says whether an actor still owns a game, and the game is as that actor last saw it.
local function is_current(code, actor, epoch, version)
  local game = call('HMGET', GAME .. code, 'owner', 'epoch', 'version')
  return game[1] == actor and tonumber(game[2]) == epoch and tonumber(game[3]) == version
end

-- Checks an actor's copy of a game, and moves the game's wake-up time if one is given.
local function confirm(code, actor, epoch, version, wake)
  if not is_current(code, actor, epoch, version) then return FENCED end
  if wake then call('ZADD', WAKE, wake, code) end
  return SAVED
end
