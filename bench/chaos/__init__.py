"""The chaos run: it plays real games, injects faults, and checks that they did no harm.

`run` ties the parts together, and `targets` starts the server. `game_pool`, `game` and `clients`
play the games. `faults`, `redis_faults`, `proxies` and `machines` inject the faults. `checker` and
`secrecy` judge each game's `history` afterwards.
This code may read the server's store and signal its processes, but only for the server that the
run has started. The checks do no I/O, so tests can give them histories directly.
"""
