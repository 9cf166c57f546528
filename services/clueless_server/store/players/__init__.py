"""Stored players, guests and accounts alike: their records, names, tokens and results."""
