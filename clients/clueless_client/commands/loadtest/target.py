"""The server that a load test is aimed at."""

from dataclasses import dataclass, field
from pathlib import Path

from clueless.v1.refusal_pb2 import Reason
from clueless_client.library.client import Client


@dataclass(frozen=True)
class Target:
    # This is HOST:PORT, or the URL of the server's page.
    address: str
    tls: bool = False
    ca_file: Path | None = None
    password: str = field(default="", repr=False)

    def connect(self, retry_for: float) -> Client:
        client = Client(self.address, tls=self.tls, ca_file=self.ca_file, patience=retry_for)
        # The test counts these refusals, and backs off from them in its own way.
        client._connection.retryable -= {Reason.REASON_SERVER_FULL}
        return client
