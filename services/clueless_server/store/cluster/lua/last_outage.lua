#!lua flags=no-writes
-- Returns when players were last unable to move. That is now, if no gateway is serving.
local now = now_ms()
local served, ended, barred = unpack(call('HMGET', OUTAGE, 'served', 'ended', 'barred'))
if not served or now - served > SILENCE_MS then return now end
return math.max(tonumber(ended) or 0, tonumber(barred) or 0)
