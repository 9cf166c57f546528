"""`clueless solve`: works out the notepad for a game at a real table, with no server.

`command` declares the flags, and `page` lays a solution out. With no file, `set_up` and `session`
take the notes line by line, and `saved_notes` keeps them.
"""
