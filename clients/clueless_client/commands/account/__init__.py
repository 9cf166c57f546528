"""`clueless account`: a player's password, devices and data.

`command` declares the flags, and `secrets` reads what must never be an argument. `entering` makes
and opens accounts, `devices` lists, links and signs out devices, and `data` exports and deletes.
"""
