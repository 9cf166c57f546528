"""What each call does, whichever transport brought it.

The entry points are `GameService`, `ClubService`, `AdminService` and `Streams`. Each takes a token,
an address and a request, and returns a response or raises `Refused`. They use routing to change a
game, streaming to follow one, and the store to read one. Nothing here imports grpc or aiohttp.
"""
