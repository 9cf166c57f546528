"""The `clueless` command. `cli` lists its subcommands, and each has a module or a folder here.

A subcommand may import `shared` and any other part of the client, but no other subcommand.
It imports gRPC, Textual and other slow modules only when it runs, to keep `--help` quick.
"""
