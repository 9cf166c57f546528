"""The subcommands of `clueless-server`. Each imports what is heavy only when it runs."""
