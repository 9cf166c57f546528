#!lua
-- Saves a batch of commands, each one whole or not at all. A commit without an entry only
-- confirms that the actor's copy of the game is current.
-- It returns each commit's result, every error with its game and result, and the numbers of the
-- saved commits that it has left for the actor to publish.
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
  require_permission(PUBLISH, CHANNEL .. code, '')
end

-- This says whether the commit under way has written its record.
local written
-- These games have posted messages, which must arrive before anyone hears of the change.
local posting, unpublished = {}, {}

local function relist(code, version, changes)
  local item, added, removed, roster_changed, mail = unpack(changes)
  for _, list in ipairs(added) do call('ZADD', LIST .. list, 0, item) end
  for _, list in ipairs(removed) do call('ZREM', LIST .. list, item) end
  if roster_changed then call('HSET', GAME .. code, 'roster', version + 1) end
  post(mail)
  if mail[2][1] then posting[code] = true end
end

local function commit(index, code, epoch, version, wake, entry, record, publication, changes)
  if not entry then return confirm(code, actor, epoch, version, wake) end
  if not is_current(code, actor, epoch, version) then return FENCED end
  if call('LLEN', LOG .. code) ~= version then return DAMAGED end
  call('RPUSH', LOG .. code, entry)
  call('HSET', GAME .. code, 'record', record, 'version', version + 1)
  written = true
  if version == 0 then call('PERSIST', GAME .. code) end
  if changes then relist(code, version, changes) end
  call('ZADD', WAKE, wake, code)
  if REPLICATED or posting[code] then
    unpublished[#unpublished + 1] = index
  else
    call(PUBLISH, CHANNEL .. code, publication)
  end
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
    local ok, returned = pcall(commit, index, unpack(fields))
    result = ok and returned or written and SAVED or DAMAGED
    if not ok then errors[#errors + 1] = {fields[1], result, message_of(returned)} end
    if result ~= SAVED then failed[fields[1]] = result end
  end
  results[index] = result
end
return {results, errors, unpublished}
