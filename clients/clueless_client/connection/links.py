"""A game's link, such as http://192.168.1.20:7350/g/KQ7M4X, and the gRPC server behind it."""

import asyncio
import re
import socket
import ssl
import urllib.error
import urllib.request
from dataclasses import replace
from http.client import HTTPException
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from google.protobuf import json_format

from clueless.refusal import Refused
from clueless.v1.service_pb2 import GetServerInfoResponse
from clueless_client.connection.choosing import TLS_PREFIX, normalise_code, server_key
from clueless_client.connection.connecting import check_certificate
from clueless_client.connection.options import PRIVATE, ConnectOptions
from clueless_client.connection.private_server import own_data_dir, page_url
from clueless_client.connection.profile import Profile, ProfileData
from clueless_client.library.address import Address
from clueless_client.library.client import Client
from clueless_client.problem import Problem

_TIMEOUT_SECONDS = 10
_MAX_ANSWER_BYTES = 64 << 10
_USUAL_PORTS = {"http": 80, "https": 443}
_EXAMPLE = "http://192.168.1.20:7350/g/KQ7M4X"


class Link(NamedTuple):
    scheme: str
    address: Address
    path: str
    fragment: str = ""

    @classmethod
    def parse(cls, text: str) -> "Link":
        """Raises ValueError for anything but a web address. Chat programs add the punctuation."""
        text = text.strip().strip("<>()\"'.,!")
        parts = urlsplit(text if "://" in text else f"http://{text}")
        if parts.scheme not in _USUAL_PORTS or not parts.hostname or "@" in parts.netloc:
            raise ValueError(text)
        address = Address(parts.hostname, parts.port or _USUAL_PORTS[parts.scheme])
        path = unquote(parts.path).rstrip("/")
        return cls(parts.scheme, Address.parse(str(address)), path, unquote(parts.fragment))

    @property
    def origin(self) -> str:
        """The page's address, as a browser writes it."""
        return f"{self.scheme}://{self.address}".removesuffix(f":{_USUAL_PORTS[self.scheme]}")


def is_link(typed: str) -> bool:
    return "/" in typed and not typed.lstrip().startswith("clueless ")


def opens_elsewhere(link: str) -> bool:
    """Says whether a link could work on some other device."""
    try:
        return not Link.parse(link).address.is_loopback
    except ValueError:
        return False


def read_public_url(typed: str) -> str:
    try:
        if "://" in typed and not (link := Link.parse(typed)).path:
            return link.origin
    except ValueError:
        pass
    raise Problem("--public-url is an address with no path, such as https://play.example.org.")


async def follow_link(options: ConnectOptions, typed: str) -> tuple[ConnectOptions, str]:
    """Returns the options that connect to a link's server, and the code of its game."""
    try:
        link = Link.parse(typed)
    except ValueError:
        raise Problem(f"That is neither a code nor a link, which looks like {_EXAMPLE}.") from None
    if not (found := re.fullmatch(r"(?i)/g/([^/]+)", link.path)):
        raise Problem(f"That link names no game. A game's link looks like {_EXAMPLE}.")
    return await server_behind(options, link), normalise_code(found[1])


async def server_behind(options: ConnectOptions, link: Link) -> ConnectOptions:
    """Returns the options that connect to the server of a link's page.

    A server that the options name already is kept, for a link whose own cannot be reached.
    """
    if options.server:
        return options
    if link.origin.replace("localhost", "127.0.0.1") == page_url(own_data_dir()):
        return replace(options, server=PRIVATE)

    saved = Profile(options.profile).read()
    ca_file = options.ca_file or _trusted_before(saved, link.address.host)
    if ca_file:
        check_certificate(ca_file)
    info = await asyncio.to_thread(_ask_page, link, ca_file)
    # A link with TLS never leads to a connection without it, unless --no-tls says so.
    tls = True if options.tls is None and (info.tls or link.scheme == "https") else options.tls
    address = str(Address(link.address.host, info.grpc_port))
    options = replace(options, server=address, tls=tls, ca_file=ca_file if tls else options.ca_file)
    tls = server_key(options, saved).startswith(TLS_PREFIX)
    try:
        async with Client(address, tls=tls, ca_file=options.ca_file, patience=0) as client:
            if await client.get_server_info() == info:
                return options
        cause = f"The server at {address} is another one."
    except Refused as refused:
        cause = str(refused)
    raise Problem(
        f"The page at {link.origin} works, but a terminal cannot reach its server, as happens "
        f"behind a tunnel. {cause} Open the link in a browser, or ask the host for an address "
        "to give as --server."
    )


def _trusted_before(saved: ProfileData, host: str) -> Path | None:
    prefix = TLS_PREFIX + str(Address(host, 0)).removesuffix("0")
    files = (known.ca_file for key, known in saved.servers.items() if key.startswith(prefix))
    return next((Path(each) for each in files if each), None)


def _ask_page(link: Link, ca_file: Path | None) -> GetServerInfoResponse:
    opener = urllib.request.build_opener(
        urllib.request.HTTPSHandler(context=ssl.create_default_context(cafile=ca_file)),
        urllib.request.ProxyHandler({} if link.address.is_loopback else None),
    )
    url = f"{link.origin}/clueless.v1.GameService/GetServerInfo"
    request = urllib.request.Request(url, b"{}", {"Content-Type": "application/json"})
    info = GetServerInfoResponse()
    try:
        with opener.open(request, timeout=_TIMEOUT_SECONDS) as answer:
            json_format.Parse(answer.read(_MAX_ANSWER_BYTES), info, ignore_unknown_fields=True)
    except urllib.error.HTTPError as error:
        cause = f"it answers with HTTP status {error.code}"
    except (OSError, HTTPException) as error:
        cause = _why_unreachable(getattr(error, "reason", error))
    except (ValueError, json_format.ParseError):
        cause = "something else answers there"
    else:
        if 0 < info.grpc_port < 65_536:
            return info
        cause = "something else answers there"
    raise Problem(
        f"Cannot reach a game's server at {link.origin}: {cause}. "
        "Check the link, and ask the host whether clueless is still running."
    )


def _why_unreachable(error: object) -> str:
    if isinstance(error, ssl.SSLCertVerificationError):
        return "its certificate is not trusted, or is for another name (see --ca-file)"
    if isinstance(error, ConnectionRefusedError):
        return "nothing is listening there"
    return (
        "that host name is not known"
        if isinstance(error, socket.gaierror)
        else "it does not answer"
    )
