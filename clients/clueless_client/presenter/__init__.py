"""One model of a table, which both front ends draw.

It follows a game, puts it into words, lists the moves and table commands that the server allows,
and matches typed names. It imports `connection` and `library`, and never a front end. It reads
no input and prints nothing.
"""
