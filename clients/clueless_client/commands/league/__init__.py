"""`clueless league`: joining, playing in and organising leagues.

`command` declares the flags, and `finding` works out which league is meant. `reading` prints
leagues, `changing` acts on them, and `settings` turns flags into a league's settings.
"""
