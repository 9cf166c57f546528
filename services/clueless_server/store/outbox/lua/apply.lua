-- What each kind of message in messages.py does. Doing it twice does no harm.
local APPLY = {}

function APPLY.list(player, item, version, added, removed)
  for _, list in ipairs(added) do call('ZADD', LIST .. list, 0, item) end
  for _, list in ipairs(removed) do call('ZREM', LIST .. list, item) end
end

function APPLY.result(player, item, won, company, row)
  local guest, receipt = GUEST .. player, 'result:' .. item
  if call('EXISTS', guest) == 0 then return end
  -- A game that was restored from a backup may end a second time, and differently.
  local counted, number = string.match(call('HGET', guest, receipt) or '', '(%d):?(%d*)')
  local games, wins = counted and 0 or 1, won - (counted or 0)
  call('HINCRBY', guest, 'games', games)
  call('HINCRBY', guest, 'wins', wins)
  number = counted and number or row and call('HINCRBY', guest, 'rows', 1) or ''
  call('HSET', guest, receipt, won .. ':' .. number)
  -- An older server's message, or its receipt, has no row.
  if not row or number == '' then return end
  call('HSET', guest, 'row:' .. number, row)
  call('HINCRBY', guest, company .. '_games', games)
  call('HINCRBY', guest, company .. '_wins', wins)
end

function APPLY.pending(_, result)
  call('ZADD', RESULTS, 'NX', now_ms(), result)
end

function APPLY.changed(_, player)
  local number = (tonumber(call('ZRANGE', CHANGED, -1, -1, 'WITHSCORES')[2]) or 0) + 1
  call('ZADD', CHANGED, number, player)
  call('ZREMRANGEBYSCORE', CHANGED, 0, number - CHANGES_KEPT)
end

function APPLY.keep(purpose, code)
  if call('GET', RESERVATION .. purpose) == code then call('PERSIST', RESERVATION .. purpose) end
end

function APPLY.drop(purpose, code)
  if call('GET', RESERVATION .. purpose) == code then call('DEL', RESERVATION .. purpose) end
end

local function apply(message)
  APPLY[message[1]](unpack(message, 2))
end
