#!lua flags=allow-oom
-- Changes which games are counted as an actor's, if it still holds its lease.
local actor, gained, lost = unpack(ARGS)

if not call('ZSCORE', LEASES, actor) then return end
for _, code in ipairs(gained) do call('SADD', OWNED .. actor, code) end
for _, code in ipairs(lost) do call('SREM', OWNED .. actor, code) end
