#!lua flags=allow-oom
-- Applies a message from another partition. It may be a repeat, or have been overtaken.
local message = cmsgpack.unpack(ARGS[1])
local REMEMBER_MS = 86400000

if message[1] == 'list' then
  local mark, version = LISTED .. message[2] .. ':' .. message[3], message[4]
  local newest = tonumber(call('GET', mark)) or 0
  call('SET', mark, math.max(version, newest), 'PX', REMEMBER_MS)
  if version <= newest then return end
end
apply(message)
