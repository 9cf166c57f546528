"""Real `clueless-server serve` processes for tests."""

import os
import signal
import subprocess
import sys
import tempfile

import psutil


class ServerProcess:
    """An embedded server. It can be stopped and started again on the same port and data."""

    def __init__(self, data_dir, *options, env=None, python=sys.executable):
        self.data_dir = data_dir
        self.options = [str(option) for option in options]
        self.env = {k: v for k, v in os.environ.items() if not k.startswith("CLUELESS_")}
        self.env |= env or {}
        self.program = [python, "-m", "clueless_server"]
        self.cwd = None
        self.has_web_port = "--no-web" not in self.options
        self.announcement = []
        self.port = 0
        self.web_port = 0
        self.web_url = ""
        self.process = None
        self._stderr = tempfile.TemporaryFile()  # noqa: SIM115 - lives as long as this object

    @property
    def address(self):
        return f"127.0.0.1:{self.port}"

    @property
    def stderr(self):
        return os.pread(self._stderr.fileno(), 1 << 24, 0).decode(errors="replace")

    def start(self):
        command = [*self.program, "serve", "--port", str(self.port)]
        command += ["--data-dir", str(self.data_dir), *self.options]
        if self.has_web_port and "--web-port" not in self.options:
            command += ["--web-port", str(self.web_port)]
        self.process = subprocess.Popen(
            command,
            stdout=subprocess.PIPE,
            stderr=self._stderr,
            text=True,
            env=self.env,
            cwd=self.cwd,
        )
        # The server writes all of these lines at once.
        self.announcement = os.read(self.process.stdout.fileno(), 4096).decode().splitlines()
        line = self.announcement[0] if self.announcement else ""
        assert line.startswith("listening on "), f"no ready line: {line!r}\n{self.stderr}"
        self.port = int(line.rsplit(":", 1)[1])
        if self.has_web_port:
            self.web_url = self.announcement[1].removeprefix("web page at ")
            self.web_port = int(self.web_url.rsplit(":", 1)[1])
        return self

    def descendants(self):
        return psutil.Process(self.process.pid).children(recursive=True)

    def stop(self, how=signal.SIGTERM):
        """Signals the server, and returns its exit status."""
        self.process.send_signal(how)
        status = self.process.wait(timeout=60)
        self.process.stdout.close()
        return status

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        if self.process.poll() is None:
            self.stop()
