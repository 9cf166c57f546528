"""What lasts from one game to the next: ratings, the rated queue, profiles and leagues.

It takes stored messages and the time, and returns or changes messages. It may use `table` and the
folders below that, and has no network, clock or storage.
"""
