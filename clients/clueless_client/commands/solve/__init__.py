"""`clueless solve`: works out the notepad for a game at a real table, with no server.

`command` declares the flags, `notes` reads the file, and `solution` deduces and lays it out.
"""
