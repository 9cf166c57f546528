#!lua flags=no-writes
-- Returns a game's fields, its wake-up time, its log's length and the log's first page, all as
-- they were at one moment. Later pages can be read at leisure, since a log only grows.
local code, page = unpack(ARGS)

return {
  call('HGETALL', GAME .. code), call('ZSCORE', WAKE, code),
  call('LLEN', LOG .. code), call('LRANGE', LOG .. code, 0, page - 1),
}
