#!lua flags=no-writes
-- Redis refuses this unless the whole partition is here.
return 1
