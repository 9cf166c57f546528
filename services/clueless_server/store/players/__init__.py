"""Stored players: guests, the hashes of their tokens, and their counts of games and wins.

It touches only the players' own keys.
"""
