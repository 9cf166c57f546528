"""One hosted game: seats, host, clocks and chat around the rules engine.

It is pure, like the engine: the time is passed in. It is the server's, and not a public API.
"""
