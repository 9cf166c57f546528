"""The server that the client starts for itself, as a child process."""

import asyncio
import contextlib
import os
import sys
import time
from collections.abc import Callable
from pathlib import Path
from urllib.parse import urlsplit

import platformdirs

from clueless_client.connection.edition_folder import edition_folder
from clueless_client.connection.lan import friends_host
from clueless_client.connection.options import ALONE, Hosting
from clueless_client.connection.ports import (
    DEFAULT_PAGE_PORT,
    free_port,
    keep_page_port,
    kept_page_port,
)
from clueless_client.connection.server_log import keep_for_bug_reports, notice_in
from clueless_client.library.address import DEFAULT_PORT, Address
from clueless_client.problem import Problem

_READY = "listening on "
_TIMEOUT_SECONDS = 90.0


def own_data_dir() -> Path:
    """Returns where the user's own games are kept."""
    return platformdirs.user_data_path("clueless") / "games"


def page_url(data_dir: Path) -> str:
    """Returns where this computer reaches the page of a directory's server, if it has one."""
    try:
        return (data_dir / "web-url").read_text().strip()
    except OSError:
        return ""


class PrivateServer:
    """The server for one data directory. It is started here unless another command runs it."""

    def __init__(
        self, data_dir: Path, notify: Callable[[str], None], hosting: Hosting = ALONE
    ) -> None:
        self.data_dir = data_dir
        self.hosting = hosting
        self.lan = hosting.lan
        self._editions = edition_folder(hosting.edition_file) if hosting.edition_file else None
        self._notify = notify
        self._process: asyncio.subprocess.Process | None = None
        self._relay: asyncio.Task[None] | None = None
        self._address: Address | None = None
        self._directory_taken = False

    @property
    def owned(self) -> bool:
        """Says whether the server stops when this command does."""
        return self._process is not None and self._process.returncode is None

    async def ensure(self) -> Address:
        """Returns the address of a running server, which this starts if there is none."""
        deadline = time.monotonic() + _TIMEOUT_SECONDS
        while not (self.owned and self._address):
            if not self._in_use():
                await self._start()
            elif address := self._saved_address():
                if self.lan and not self._lan_note.exists():
                    raise Problem(
                        "Another clueless command is using your games, and friends cannot reach "
                        "them. Quit it, then try again."
                    )
                return address
            elif time.monotonic() > deadline:
                raise Problem(f"A server holds {self.data_dir}, but has not become ready.")
            else:
                await asyncio.sleep(0.1)
        return self._address

    async def stop(self) -> None:
        if self._process and self._process.stdin and self._relay:
            with contextlib.suppress(ProcessLookupError):
                self._process.terminate()
            self._process.stdin.close()
            try:
                await asyncio.wait_for(self._process.wait(), _TIMEOUT_SECONDS)
            except TimeoutError:
                self._process.kill()
            self._relay.cancel()
        self._process = None

    async def close(self) -> None:
        await self.stop()
        if self._editions:
            self._editions.cleanup()

    @property
    def _lan_note(self) -> Path:
        """While this file exists, the server that holds the directory is open to the network."""
        return self.data_dir / "lan"

    def _in_use(self) -> bool:
        # The lock is tested because a killed server leaves its address file behind.
        if sys.platform == "win32":
            return False
        import fcntl

        try:
            with (self.data_dir / "lock").open() as lock:
                fcntl.flock(lock, fcntl.LOCK_SH | fcntl.LOCK_NB)
        except OSError as error:
            return isinstance(error, BlockingIOError)
        return False

    def _saved_address(self) -> Address | None:
        try:
            return _reachable((self.data_dir / "address").read_text())
        except (OSError, ValueError):
            return None

    def keep_page_address(self) -> None:
        """Notes the page's port now that a browser may use it, or warns that it has moved."""
        port, kept = urlsplit(page_url(self.data_dir)).port, kept_page_port(self.data_dir)
        if port and not kept:
            keep_page_port(self.data_dir, port)
        elif port and port != kept:
            self._notify(
                f"Port {kept} is taken, so the page is on port {port} this time. A browser that "
                f"played before will find its games again only on port {kept}."
            )

    def _options(self, lan_port: int) -> list[str]:
        host = "0.0.0.0" if self.lan else "127.0.0.1"
        options = ["--host", host, "--port", str(free_port(host, lan_port) if self.lan else 0)]
        if self._editions:
            options += ["--editions-dir", self._editions.name]
        if not self.hosting.page:
            return [*options, "--no-web", "--no-rate-limits"]
        public_url, kept = self.hosting.public_url, kept_page_port(self.data_dir)
        if kept or self.lan:
            page_port = free_port(host, kept or DEFAULT_PAGE_PORT)
            options += ["--web-port", str(page_port)]
            if self.lan and not public_url:
                # The host's own page is on loopback, and must invite friends to another address.
                public_url = f"http://{Address(friends_host(self.hosting), page_port)}"
        return [*options, *(["--public-url", public_url] if public_url else ["--no-rate-limits"])]

    async def _start(self) -> None:
        await self.stop()
        if sys.stderr.isatty():
            self._notify("Starting a server...")
        wanted = self._address.port if self._address else self.hosting.port or DEFAULT_PORT
        options = self._options(wanted)
        with contextlib.suppress(OSError):
            self._lan_note.unlink()
        self._address = None
        self._process = process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", "clueless_server", "serve", "--exit-with-parent"),
            *("--data-dir", str(self.data_dir), *options),
            *("--keep-finished", "3650d", "--keep-abandoned", "3650d", "--json-logs"),
            # Friends must not lose their turns while the server runs for some other game.
            "--hold-saved-games",
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.PIPE,
            env=_environment(),
            # Ctrl-C is for the client, which then stops the server in good order.
            start_new_session=True,
        )
        assert process.stdout and process.stderr
        self._relay = asyncio.create_task(self._relay_stderr(process.stderr))
        line = (await process.stdout.readline()).decode(errors="replace")
        if line.startswith(_READY):
            self._address = _reachable(line.removeprefix(_READY))
            if self.lan:
                with contextlib.suppress(OSError):
                    self._lan_note.touch()
                if self._address.port != wanted:
                    self._notify(f"Port {wanted} is taken. Using port {self._address.port}.")
            return
        await process.wait()
        await self._relay
        if not self._directory_taken:
            raise Problem("The private server did not start. You can still play with --server.")

    async def _relay_stderr(self, stderr: asyncio.StreamReader) -> None:
        self._directory_taken = False
        async for raw in stderr:
            line = raw.decode(errors="replace").rstrip()
            if "is in use by another server" in line:
                self._directory_taken = True
                continue
            if self.lan and "without TLS" in line:
                # The server's own advice names options that `host` does not have.
                self._notify("This game has no TLS: others on the network could listen in.")
            elif notice := notice_in(line):
                self._notify(notice)
            elif line and not self._address and not line.startswith("{"):
                # A server that cannot even open its log says why in plain text.
                self._notify(line)
            keep_for_bug_reports(line, self.data_dir)


def _environment() -> dict[str, str]:
    """Returns the environment without the variables meant for the client or for another server."""
    wanted = ("CLUELESS_EDITIONS_DIR", "CLUELESS_REDIS_MEMORY")
    return {k: v for k, v in os.environ.items() if not k.startswith("CLUELESS_") or k in wanted}


def _reachable(listening: str) -> Address:
    address = Address.parse(listening)
    return Address("127.0.0.1", address.port) if address.host == "0.0.0.0" else address
