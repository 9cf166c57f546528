"""The Python client library, and the `clueless` command."""
