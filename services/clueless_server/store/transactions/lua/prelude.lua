-- Makes a transaction's writes, unless a field has changed. A missing field counts as empty.
local function write_if_unchanged(expected, writes)
  for _, field in ipairs(expected) do
    if (call('HGET', field[1], field[2]) or '') ~= field[3] then return false end
  end
  for _, command in ipairs(writes) do call(unpack(command)) end
  return true
end
