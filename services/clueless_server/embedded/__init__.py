"""Keeps a documented command working: `python -m clueless_server.embedded.redis_binary`.

Nothing imports this folder. The code that starts a server is in `launch`.
"""
