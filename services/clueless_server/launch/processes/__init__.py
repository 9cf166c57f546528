"""Child processes in general: their folder, their start-up handshake, signals, and cleaning up.

It uses only the operating system, and imports neither Redis nor Ray.
"""
