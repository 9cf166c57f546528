"""The game itself: rules, editions, tables and bots. It has no network, clock or storage."""
