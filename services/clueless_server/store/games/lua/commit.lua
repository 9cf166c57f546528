#!lua
-- Saves a batch of commands, each one whole or not at all. A commit without an entry only
-- confirms that the actor's copy of the game is current.
-- It returns each commit's result, and every error with its game and result.
local actor, commits = ARGS[1], ARGS[2]

local function require_permissions(code)
  require_permission('HMGET', GAME .. code, '')
  require_permission('LLEN', LOG .. code)
  require_permission('RPUSH', LOG .. code, '')
  require_permission('HSET', GAME .. code, '', '')
  require_permission('HGET', GAME .. code, '')
  require_permission('PERSIST', GAME .. code)
  require_permission('ZADD', WAKE, 0, '')
  require_permission('ZREM', LIST, '')
  require_permission('EXISTS', GUEST)
  require_permission('HINCRBY', GUEST, '', 0)
  require_permission('PUBLISH', CHANNEL .. code, '')
end

-- This says whether the commit under way has written its record.
local written

local function relist(changes)
  local item, added, removed, wins = unpack(changes)
  for _, list in ipairs(added) do call('ZADD', LIST .. list, 0, item) end
  for _, list in ipairs(removed) do call('ZREM', LIST .. list, item) end
  for player, won in pairs(wins) do
    if call('EXISTS', GUEST .. player) == 1 then
      call('HINCRBY', GUEST .. player, 'games', 1)
      call('HINCRBY', GUEST .. player, 'wins', won)
    end
  end
end

local function commit(code, epoch, version, wake, entry, record, changes)
  if not entry then return confirm(code, actor, epoch, version, wake) end
  if not is_current(code, actor, epoch, version) then return FENCED end
  if call('LLEN', LOG .. code) ~= version then return DAMAGED end
  call('RPUSH', LOG .. code, entry)
  call('HSET', GAME .. code, 'record', record, 'version', version + 1)
  written = true
  if version == 0 then
    call('PERSIST', GAME .. code)
    call('PERSIST', call('HGET', GAME .. code, 'ticket'))
  end
  if changes then relist(changes) end
  call('ZADD', WAKE, wake, code)
  call('PUBLISH', CHANNEL .. code, cmsgpack.pack({'entry', entry, record}))
  return SAVED
end

if commits[1] then require_permissions(commits[1][1]) end

-- A game's later commits build on its earlier ones, so they fail together, even if the stored
-- version happens to match.
local results, errors, failed = {}, {}, {}
for index, fields in ipairs(commits) do
  local result = failed[fields[1]]
  if not result then
    written = false
    local ok, returned = pcall(commit, unpack(fields))
    result = ok and returned or written and SAVED or DAMAGED
    if not ok then errors[#errors + 1] = {fields[1], result, message_of(returned)} end
    if result ~= SAVED then failed[fields[1]] = result end
  end
  results[index] = result
end
return {results, errors}
