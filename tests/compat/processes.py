"""An installation's two commands, started through the scripts that pip made for them."""

import socket

from support.people import Computer
from support.servers import ServerProcess

ADMIN_TOKEN = "compat-admin-token"


class InstalledServer(ServerProcess):
    def __init__(self, installation, data_dir, *, has_web_port=False):
        with socket.create_server(("127.0.0.1", 0)) as unused:
            self.metrics_port = unused.getsockname()[1]
        options = ("--metrics-port", self.metrics_port, "--no-rate-limits")
        options += ("--placement", "shared", "--quick-match-wait", "1s")
        super().__init__(data_dir, *options, "--json-logs", "--admin-token", ADMIN_TOKEN)
        self.installation = installation
        self.program = [installation.bin / "clueless-server"]
        self.env = installation.environment()
        # Ray puts the current directory on its workers' path, so it must not be the checkout.
        self.cwd = data_dir
        # The first release has no option for the web port.
        self.has_web_port = has_web_port


class InstalledComputer(Computer):
    def __init__(self, installation, home, server):
        super().__init__(home, server.address)
        self.env.pop("PYTHONPATH", None)
        self.env |= installation.env
        self.installation = installation

    def command(self, *words):
        return [str(self.installation.bin / "clueless"), *map(str, words)]
