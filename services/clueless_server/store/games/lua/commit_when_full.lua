#!lua flags=allow-oom
-- Answers a batch that commit.lua could not take for lack of memory. Its changes are refused,
-- but its confirmations go through, or no game could be loaded to expire and make room.
local actor, commits = ARGS[1], ARGS[2]

local results, errors = {}, {}
for index, fields in ipairs(commits) do
  local code, epoch, version, wake, entry = unpack(fields)
  if entry then
    call('HSET', OUTAGE, 'barred', now_ms())
    results[index] = FULL
  else
    local ok, result = pcall(confirm, code, actor, epoch, version, wake)
    results[index] = ok and result or DAMAGED
    if not ok then errors[#errors + 1] = {code, DAMAGED, message_of(result)} end
  end
end
return {results, errors, {}}
