#!lua flags=no-writes
-- When players were last unable to reach the server: now, if no gateway is beating.
local now = now_ms()
local beat, ended = unpack(call('HMGET', OUTAGE, 'beat', 'ended'))
if not beat or now - beat > SILENCE_MS then return now end
return tonumber(ended)
