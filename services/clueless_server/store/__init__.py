"""Everything that is kept in Redis. `keys.py` lists it, and `connection.py` reaches it.

`games`, `players` and `cluster` each hold their own Lua scripts, and do not import one another. A
script touches one partition, and `outbox` carries what must reach another. `backup` copies it all.
The store applies no rules, and knows nothing of Ray or of any transport.
"""
