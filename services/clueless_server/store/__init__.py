"""Everything that is kept in Redis. keys.py lists it."""
