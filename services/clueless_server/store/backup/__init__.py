"""Backups: a file that holds what is stored, whichever kind of Redis it came from or goes to.

It reads and writes every lasting key. `contents` says which those are.
"""
