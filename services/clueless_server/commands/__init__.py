"""The subcommands of `clueless-server`: their options, and what they print.

They hand the work to `launch`, or to a running server's admin service. Each imports what is heavy
only when it runs, so that `--help` is quick and works where Ray is not installed.
"""
