"""This package holds the messages of the API and of the stored format.

`make generate` writes its other files from proto/, so do not edit them. It imports nothing else
from the game.
"""
