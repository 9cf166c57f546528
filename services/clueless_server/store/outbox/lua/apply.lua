-- What each kind of message in messages.py does. Doing it twice changes nothing.
local APPLY = {}

function APPLY.list(player, item, version, added, removed)
  for _, list in ipairs(added) do call('ZADD', LIST .. list, 0, item) end
  for _, list in ipairs(removed) do call('ZREM', LIST .. list, item) end
end

function APPLY.result(player, item, won)
  local guest, receipt = GUEST .. player, 'result:' .. item
  if call('EXISTS', guest) == 0 then return end
  -- A game that was restored from a backup may end a second time, and differently.
  local counted = tonumber(call('HGET', guest, receipt))
  if counted == won then return end
  call('HSET', guest, receipt, won)
  call('HINCRBY', guest, 'games', counted and 0 or 1)
  call('HINCRBY', guest, 'wins', won - (counted or 0))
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
