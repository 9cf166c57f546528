"""`clueless arena`: plays bots against one another in this process, with no server.

`command` declares the flags, and `match` plays the games and lays out the results.
"""
