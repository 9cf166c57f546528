"""Stored games: records, logs, desks, editions, listings, reserved codes, and each game's owner.

Anyone may read a game. Only the actor that owns it changes its record, through `commits.py`.
"""
