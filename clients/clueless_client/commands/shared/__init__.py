"""What two or more subcommands need: flags, error reporting, queries and choosing a front end.

It imports no subcommand. `--help` loads `flags`, `running` and `lan`, so they stay light.
"""
