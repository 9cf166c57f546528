"""The web transport: the page, unary calls in the Connect protocol, and Play over a WebSocket.

This is the only part of a gateway that imports aiohttp. `static/` is the page's bundle, which is
built from clients/web and is not in the repository.
"""
