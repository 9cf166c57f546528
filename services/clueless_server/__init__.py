"""The `clueless-server` command. Nothing in this package is a public Python API.

Each folder imports only from those after it: `commands`, `launch`, `transport`, `api`,
`streaming`, `routing`, `actors`, `store`. The modules beside them, such as `settings` and `logs`,
are shared. docs/architecture.md follows one move through them all.
"""
