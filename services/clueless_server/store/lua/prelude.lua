-- Precedes every script. Scripts do not roll back, so each checks, then writes, then publishes.
-- Those that keep the server going or free memory are marked allow-oom.
local ARGS = cmsgpack.unpack(ARGV[1])
local call = redis.call

local function now_ms()
  local time = call('TIME')
  return time[1] * 1000 + math.floor(time[2] / 1000)
end

-- Whether an actor still owns a game, and the game is as that actor last saw it.
local function current(code, actor, epoch, version)
  local game = call('HMGET', GAME .. code, 'owner', 'epoch', 'version')
  return game[1] == actor and tonumber(game[2]) == epoch and tonumber(game[3]) == version
end

local SAVED, FENCED, DAMAGED, FULL = 1, 2, 3, 4

-- A commit that changes nothing but, perhaps, when the game next wakes.
local function confirm(code, actor, epoch, version, wake)
  if not current(code, actor, epoch, version) then return FENCED end
  if wake then call('ZADD', WAKE, wake, code) end
  return SAVED
end

-- Forgets an actor, which frees its games for others to claim.
local function strike(actor)
  call('DEL', ACTOR .. actor, OWNED .. actor)
  return call('ZREM', LEASES, actor)
end
