#!lua flags=no-writes
-- Returns a reservation's code, and how long it is kept.
return {call('GET', RESERVATION .. ARGS[1]), call('PTTL', RESERVATION .. ARGS[1])}
