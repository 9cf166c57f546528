"""Fetches Redis ahead of time, if the machine has none, and prints its path."""

from clueless_server.launch.redis.binary import main

if __name__ == "__main__":
    main()
