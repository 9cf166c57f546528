"""The certificate that both listeners present, which is read again when its files change."""

import asyncio
import ssl
from pathlib import Path
from typing import NamedTuple

from clueless_server.logs import log, log_rarely
from clueless_server.settings import StartupError

CHECK_SECONDS = 2.0


class KeyPair(NamedTuple):
    """The contents of the two files, in the order that gRPC takes them."""

    key: bytes
    chain: bytes


class Certificate:
    """A renewed certificate goes to new connections. Those that are open are left alone."""

    def __init__(self, chain_file: Path, key_file: Path) -> None:
        self._chain_file = chain_file
        self._key_file = key_file
        self.pair = self._read()
        self._context = self._load()
        self._failed = False

    def listening_context(self) -> ssl.SSLContext:
        """A context that hands each handshake on to the newest certificate's."""

        def use_newest(connection: ssl.SSLSocket | ssl.SSLObject, *_: object) -> None:
            connection.context = self._context

        self._context.sni_callback = use_newest
        return self._context

    async def reload(self) -> None:
        try:
            renewed = await asyncio.to_thread(self._load_if_changed)
        except StartupError as error:
            # The files are not replaced at the same instant, so one failure is no news.
            if self._failed:
                log_rarely("the certificate was not renewed; the old one stays", cause=str(error))
            self._failed = True
            return
        self._failed = False
        if renewed:
            self.pair, self._context = renewed
            log.warning("the certificate was renewed")

    def _load_if_changed(self) -> tuple[KeyPair, ssl.SSLContext] | None:
        pair = self._read()
        if pair == self.pair:
            return None
        context = self._load()
        # Python loads a certificate only from files, which may have changed again meanwhile.
        return (pair, context) if self._read() == pair else None

    def _read(self) -> KeyPair:
        try:
            return KeyPair(self._key_file.read_bytes(), self._chain_file.read_bytes())
        except OSError as error:
            raise self._unreadable(error) from None

    def _load(self) -> ssl.SSLContext:
        context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        try:
            context.load_cert_chain(self._chain_file, self._key_file, password="")
        except ssl.SSLError:
            raise StartupError(
                f"{self._chain_file} and {self._key_file} are not a PEM certificate and its key"
            ) from None
        except OSError as error:
            raise self._unreadable(error) from None
        return context

    def _unreadable(self, error: OSError) -> StartupError:
        return StartupError(
            f"cannot read {self._chain_file} and {self._key_file}: {error.strerror}"
        )
