"""Redis at start-up: finding or fetching the program, running one, or checking the operator's.

It deals with processes and their files, and never reads a game.
"""
