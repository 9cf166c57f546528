#!lua flags=no-writes
-- Returns a guest's fields, and how long the guest is kept.
return {call('HGETALL', GUEST .. ARGS[1]), call('PTTL', GUEST .. ARGS[1])}
