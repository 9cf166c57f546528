"""This package runs one hosted game: the seats, host, clocks and chat around the rules engine.

`commands.apply` changes a game, `permissions` says who may use each command, and `visibility` makes
what each viewer is sent. The package uses `rules` and the messages in `v1`. It does no I/O, and the
time is passed in. It is not a public API.
"""
