"""This package is the game itself. It uses no network, clock or storage.

Its folders are `detective`, `table`, `drawing`, `editions`, `rules` and `v1`, and each imports only
from those after it in that list. It never imports the server or the client.
"""
