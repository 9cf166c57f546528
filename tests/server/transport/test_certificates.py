"""Renewing the certificate of both listeners while they serve."""

import asyncio
import ssl
from types import SimpleNamespace

import pytest
import trustme
from structlog.testing import capture_logs

from clueless_client import Client
from clueless_server import logs
from clueless_server.transport.grpc.listener import GrpcListener
from clueless_server.transport.tls import Certificate
from clueless_server.transport.web.listener import WebListener


def issue(folder):
    """Writes a new certificate and key, and returns the certificate as a client would get it."""
    authority = trustme.CA()
    leaf = authority.issue_cert("localhost", "127.0.0.1")
    authority.cert_pem.write_to_path(folder / "ca.crt")
    leaf.cert_chain_pems[0].write_to_path(folder / "tls.crt")
    leaf.private_key_pem.write_to_path(folder / "tls.key")
    return ssl.PEM_cert_to_DER_cert(leaf.cert_chain_pems[0].bytes().decode())


@pytest.fixture
async def served(new_gateway, tmp_path):
    first = issue(tmp_path)
    certificate = Certificate(tmp_path / "tls.crt", tmp_path / "tls.key")
    gateway = await new_gateway(port=0, web_port=0)
    listeners = [
        kind(gateway.settings, gateway.services, certificate)
        for kind in (GrpcListener, WebListener)
    ]
    for listener in listeners:
        await listener.start()
    ports = [listener.port for listener in listeners]
    yield SimpleNamespace(first=first, reload=certificate.reload, ports=ports)
    gateway.feeds.close()
    for listener in listeners:
        await listener.stop()


async def presented(ports):
    """The certificates on all ports, for callers that name a host and for those that do not."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    context.set_alpn_protocols(["h2", "http/1.1"])
    found = set()
    for port in ports:
        for name in ("localhost", "127.0.0.1"):
            _, writer = await asyncio.open_connection(
                "127.0.0.1", port, ssl=context, server_hostname=name
            )
            found.add(writer.get_extra_info("ssl_object").getpeercert(binary_form=True))
            writer.transport.abort()
    return found


async def test_new_connections_get_each_renewal_and_open_streams_go_on(served, tmp_path):
    assert await presented(served.ports) == {served.first}
    async with Client(f"127.0.0.1:{served.ports[0]}", ca_file=tmp_path / "ca.crt") as ann:
        await ann.sign_in("Ann")
        code, changes = await ann.create_game(), []
        async with ann.follow(code, on_connection=changes.append) as stream:
            await anext(stream)
            for _ in range(2):
                renewed = issue(tmp_path)
                await served.reload()
                assert await presented(served.ports) == {renewed}
            seq = await ann.send_chat(code, "still here")
            while (await anext(stream)).update.seq != seq:
                pass
        assert changes == []


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda key: key.unlink(), "No such file"),
        (lambda key: key.write_text(""), "not a PEM certificate and its key"),
        (lambda key: trustme.CA().private_key_pem.write_to_path(key), "and its key"),
    ],
)
async def test_bad_files_leave_the_old_certificate_in_use(
    served, tmp_path, monkeypatch, spoil, cause
):
    monkeypatch.setattr(logs, "_recent", {})
    spoil(tmp_path / "tls.key")
    with capture_logs() as lines:
        await served.reload()
        assert lines == []
        await served.reload()
        await served.reload()
    [line] = lines
    assert cause in line["cause"]
    assert await presented(served.ports) == {served.first}

    renewed = issue(tmp_path)
    await served.reload()
    assert await presented(served.ports) == {renewed}
