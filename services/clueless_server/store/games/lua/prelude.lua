-- This precedes every script in this folder.

-- These match CommitResult in commits.py.
local SAVED, FENCED, DAMAGED, FULL = 1, 2, 3, 4

local PUBLISH = KEYS[1] == 'clueless:' and 'PUBLISH' or 'SPUBLISH'
-- With replicas, a change is published by its writer, once they have confirmed it.
local REPLICATED = ARGV[2] == '1'

-- Runs a command on a game that may be damaged. It returns nil if a key has the wrong type, and
-- raises any other error.
local function call_unless_damaged(...)
  local reply = redis.pcall(...)
  if type(reply) ~= 'table' or not reply.err then return reply end
  if not string.find(reply.err, 'WRONGTYPE') then error(reply) end
end

-- Some versions of Redis raise a table, and others a string.
local function message_of(raised)
  return type(raised) == 'table' and raised.err or tostring(raised)
end

-- Raises unless Redis's user may run a command. A script asks before its first write, because a
-- refusal later on would leave it half done.
local function require_permission(command, target, ...)
  if not redis.acl_check_cmd(command, target, ...) then
    local on = string.match(string.gsub(target, '{.-}:', ''), '^[^:]*:[^:]*')
    error({err = 'NOPERM the user may not run ' .. command .. ' on ' .. on .. '*'})
  end
end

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
