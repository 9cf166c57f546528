-- Applies the messages for this partition, and puts the others in its outbox. Their sender has a
-- moment to deliver them, after which any gateway will.
local function post(mail)
  local here, elsewhere = unpack(mail)
  for _, message in ipairs(here) do apply(message) end
  for _, packed in ipairs(elsewhere) do call('ZADD', OUTBOX, now_ms() + 2000, packed) end
end
