"""The listeners. They deal in bytes, metadata and status codes, and nothing else.

A transport takes a token, an address and a request from each call, and hands them to `api`. It
imports no other folder, so it cannot reach a game without the API's checks.
"""
