#!lua flags=no-writes
-- Returns each game's version (-1 if it is gone), and how often its desks have changed.
local versions = {}
for _, code in ipairs(ARGS[1]) do
  local fields = call_unless_damaged('HMGET', GAME .. code, 'version', 'desks') or {}
  versions[#versions + 1] = tonumber(fields[1]) or -1
  versions[#versions + 1] = tonumber(fields[2]) or 0
end
return versions
