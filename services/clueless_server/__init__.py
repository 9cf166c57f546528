"""The `clueless-server` command. Nothing in this package is a public Python API."""
