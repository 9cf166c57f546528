"""The benchmark scenarios. Each is one async function that returns a `Result`.

A scenario's docstring is its line in `--help`, and `--seconds`, `--games` and `--rounds` fill its
parameters of those names. It starts and stops its own servers, and may use the internals of the
client and the server to prepare them. It leaves printing and saving the result to `bench.__main__`.
"""
