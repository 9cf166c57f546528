"""The certificate that both listeners present."""

import ssl
from pathlib import Path

from clueless_server.settings import StartupError


def load_certificate(cert: Path, key: Path) -> ssl.SSLContext:
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    try:
        context.load_cert_chain(cert, key, password="")
    except ssl.SSLError:
        raise StartupError(f"{cert} and {key} are not a PEM certificate and its key") from None
    except OSError as error:
        raise StartupError(f"cannot read {cert} and {key}: {error.strerror}") from None
    return context
