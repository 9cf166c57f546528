#!lua flags=allow-oom
-- Takes the messages in a queue that are due. They are postponed, never removed, so that another
-- gateway takes them if this one dies.
local queue, postpone_ms, most = unpack(ARGS)
local now = now_ms()

local messages = call('ZRANGE', queue, 0, now, 'BYSCORE', 'LIMIT', 0, most)
for _, packed in ipairs(messages) do call('ZADD', queue, now + postpone_ms, packed) end
return messages
