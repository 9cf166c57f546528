#!lua flags=allow-oom
-- Takes messages that should have been delivered by now. They are postponed, never removed, so
-- that another gateway takes them if this one dies.
local postpone_ms, most = unpack(ARGS)
local now = now_ms()

local messages = call('ZRANGE', OUTBOX, 0, now, 'BYSCORE', 'LIMIT', 0, most)
for _, packed in ipairs(messages) do call('ZADD', OUTBOX, now + postpone_ms, packed) end
return messages
