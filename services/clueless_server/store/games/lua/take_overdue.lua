#!lua flags=allow-oom
-- Takes games that should have woken by now. They are postponed, never removed, so that
-- another gateway takes them if this one dies.
local grace_ms, postpone_ms, most = unpack(ARGS)
local now = now_ms()

local codes = call('ZRANGE', WAKE, 0, now - grace_ms, 'BYSCORE', 'LIMIT', 0, most)
for _, code in ipairs(codes) do
  if call('EXISTS', GAME .. code) == 1 then
    call('ZADD', WAKE, now + postpone_ms, code)
  else
    call('ZREM', WAKE, code)
  end
end
return codes
