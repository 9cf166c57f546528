#!lua flags=allow-oom
-- Deletes a game, unless it has changed since its owner last saw it.
local code, actor, epoch, version, line, lists = unpack(ARGS)

if not current(code, actor, epoch, version) then return 0 end
local ticket = call('HGET', GAME .. code, 'ticket')
if ticket and call('GET', ticket) == code then call('DEL', ticket) end
for _, list in ipairs(lists) do call('ZREM', LIST .. list, line) end
call('UNLINK', GAME .. code, LOG .. code)
call('ZREM', WAKE, code)
call('SREM', OWNED .. actor, code)
call('PUBLISH', NEWS .. code, cmsgpack.pack({'gone'}))
return 1
