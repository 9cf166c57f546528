#!lua flags=allow-oom
-- Marks a node as draining for a day. Gateways renew the mark for as long as they see the node.
call('ZADD', DRAINING, now_ms() + 86400000, ARGS[1])
