"""`clueless games`: lists games on the player's servers.

`command` declares the flags, and `listing` fetches the games and describes them.
"""
