#!lua flags=allow-oom
-- Returns a guest's name if the secret is theirs, and postpones their expiry.
local guest, secret, keep_ms = GUEST .. ARGS[1], ARGS[2], ARGS[3]

local fields = call('HMGET', guest, 'secret', 'name')
if fields[1] ~= secret then return false end
-- Renewing on every visit would cost a write to disk each time.
if math.abs(call('PTTL', guest) - keep_ms) > keep_ms / 100 then call('PEXPIRE', guest, keep_ms) end
return fields[2]
