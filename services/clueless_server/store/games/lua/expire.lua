#!lua flags=allow-oom
-- Deletes a game, unless it has changed since its owner last saw it.
local code, actor, epoch, version, item, lists, mail = unpack(ARGS)

if not is_current(code, actor, epoch, version) then return 0 end
for _, list in ipairs(lists) do call('ZREM', LIST .. list, item) end
post(mail)
call('UNLINK', GAME .. code, LOG .. code)
call('ZREM', WAKE, code)
return 1
