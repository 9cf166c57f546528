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

-- Forgets an actor, which frees its games for others to claim.
local function strike(actor)
  call('DEL', ACTOR .. actor, OWNED .. actor)
  return call('ZREM', LEASES, actor)
end
