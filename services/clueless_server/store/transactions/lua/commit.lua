#!lua
if not write_if_unchanged(ARGS[1], ARGS[2]) then return 0 end
post(ARGS[3])
return 1
