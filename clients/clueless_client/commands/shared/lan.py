"""The check that `host` and `resume` make of --lan."""

from clueless_client.connection.options import PRIVATE, ConnectOptions
from clueless_client.problem import Problem


def check_lan(options: ConnectOptions, lan: bool) -> None:
    if lan and options.server not in (None, PRIVATE):
        raise Problem("--lan runs the server on this computer, so it cannot go with --server.")
    if lan and (options.tls or options.ca_file or options.password):
        raise Problem("--lan has no TLS or password. For those, run `clueless-server serve`.")
