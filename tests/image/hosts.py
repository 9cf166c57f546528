"""Players' machines: network namespaces, each with a cable to the machine that runs Compose."""

import itertools
import subprocess
import sys
from pathlib import Path

from image.containers import run

# These addresses are set aside for documentation, and exist only in the tests' namespaces.
PROXY_IP = "192.0.2.1"
_NUMBERS = itertools.count(10)


class Host:
    def __init__(self):
        number = next(_NUMBERS)
        self.name, self.ip = f"player{number}", f"192.0.2.{number}"
        self._processes = []
        run("ip", "netns", "add", self.name)
        run(
            "ip",
            "-batch",
            "-",
            input=f"""link add name {self.name} type veth peer name eth0 netns {self.name}
                address add {PROXY_IP} peer {self.ip} dev {self.name}
                link set dev {self.name} up
            """.rstrip(),
        )
        self._ip("address", "add", self.ip, "peer", PROXY_IP, "dev", "eth0")
        self._ip("link", "set", "dev", "eth0", "up")

    def start(self, *words, python=sys.executable):
        """Runs player.py on this machine."""
        script = Path(__file__).with_name("player.py")
        command = ["nsenter", f"--net=/run/netns/{self.name}", python, "-P", script, *words]
        self._processes.append(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        return self._processes[-1]

    def vanish(self):
        """From now on it drops all that it is sent, and nobody is told."""
        run("ip", "netns", "exec", self.name, "iptables", "-P", "INPUT", "DROP")
        run("ip", "netns", "exec", self.name, "iptables", "-P", "OUTPUT", "DROP")

    def close(self):
        for process in self._processes:
            process.kill()
            process.communicate()
        run("ip", "link", "delete", "dev", self.name)
        run("ip", "netns", "delete", self.name)

    def _ip(self, *words):
        run("ip", "-netns", self.name, *words)
