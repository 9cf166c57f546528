#!lua flags=allow-oom
-- Deletes a game, unless it has changed since its owner last saw it.
local code, actor, epoch, version, item, lists = unpack(ARGS)

if not is_current(code, actor, epoch, version) then return 0 end
require_permission('PUBLISH', CHANNEL .. code, '')
local key = call('HGET', GAME .. code, 'ticket')
if key and call('GET', key) == code then call('DEL', key) end
for _, list in ipairs(lists) do call('ZREM', LIST .. list, item) end
call('UNLINK', GAME .. code, LOG .. code)
call('ZREM', WAKE, code)
call('SREM', OWNED .. actor, code)
call('PUBLISH', CHANNEL .. code, cmsgpack.pack({'gone'}))
return 1
