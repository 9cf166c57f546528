"""An installation's two commands, started through the scripts that pip made for them."""

import socket
import subprocess

from support.people import Computer
from support.servers import ServerProcess

ADMIN_TOKEN = "compat-admin-token"


class InstalledServer(ServerProcess):
    def __init__(self, installation, data_dir):
        with socket.create_server(("127.0.0.1", 0)) as unused:
            self.metrics_port = unused.getsockname()[1]
        options = ("--port", 0, "--data-dir", data_dir, "--metrics-port", self.metrics_port)
        options += ("--no-rate-limits", "--placement", "shared", "--quick-match-wait", "1s")
        super().__init__(data_dir, *options, "--json-logs", "--admin-token", ADMIN_TOKEN)
        self.installation = installation

    def start(self):
        self.process = subprocess.Popen(
            [self.installation.bin / "clueless-server", "serve", *self.options],
            stdout=subprocess.PIPE,
            stderr=self._stderr,
            text=True,
            env=self.installation.environment(),
            # Ray puts the current directory on its workers' path, so it must not be the checkout.
            cwd=self.data_dir,
        )
        line = self.process.stdout.readline()
        assert line.startswith("listening on "), f"no ready line: {line!r}\n{self.stderr}"
        self.port = int(line.rsplit(":", 1)[1])
        return self


class InstalledComputer(Computer):
    def __init__(self, installation, home, server):
        super().__init__(home, server.address)
        self.env.pop("PYTHONPATH", None)
        self.env |= installation.env
        self.installation = installation

    def command(self, *words):
        return [str(self.installation.bin / "clueless"), *map(str, words)]
