"""The full-screen front end, built on Textual.

It draws what `presenter` gives it and reads keys; it never decides what is allowed. `launch`
starts it, and `navigation` says which screen follows which. It imports neither `plain` nor
`commands`. The order of its own folders is a contract in pyproject.toml.
"""
