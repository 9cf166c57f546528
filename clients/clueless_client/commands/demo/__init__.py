"""`clueless demo`: has bots play a whole game as ordinary clients of a server.

`command` declares the flags, and `bot_game` runs the game and prints it.
"""
