"""How options are read. Each is also a variable: --data-dir is CLUELESS_DATA_DIR."""

import ipaddress
import re
from pathlib import Path
from typing import Annotated, Any, cast
from urllib.parse import urlencode

import typer

from clueless_server.store.topology.url import RedisUrl

_SECONDS = {"ms": 0.001, "s": 1, "m": 60, "h": 3600, "d": 86_400, "w": 604_800}
_LONGEST = 36_500 * _SECONDS["d"]
# An empty Redis and its connections take a few megabytes.
_SMALLEST_SIZE = 8 * 2**20
_REDIS_FILES = ("ssl_ca_certs", "ssl_certfile", "ssl_keyfile")


def option(flag: str, text: str, **more: Any) -> Any:
    variable = "CLUELESS_" + flag.lstrip("-").upper().replace("-", "_")
    return typer.Option(flag, envvar=variable, help=text, show_envvar=False, **more)


def duration_option(flag: str, text: str, **more: Any) -> Any:
    return option(flag, text, parser=duration, metavar="DURATION", **more)


def file_option(flag: str, text: str, **more: Any) -> Any:
    return option(flag, text, exists=True, dir_okay=False, metavar="FILE", **more)


def duration(text: str) -> float:
    """Seconds, from the likes of 90s, 5m, 1h30m or 30d. A bare number is seconds."""
    number = r"[0-9]+(?:\.[0-9]+)?"
    part = rf"({number})\s*({'|'.join(_SECONDS)})\s*"
    written = text.strip().lower()
    if re.fullmatch(number, written):
        written += "s"
    if not re.fullmatch(f"(?:{part})+", written):
        raise typer.BadParameter(f"{text!r} is not a duration such as 90s, 5m, 12h or 30d")
    seconds = sum(float(count) * _SECONDS[unit] for count, unit in re.findall(part, written))
    if not 0 < seconds <= _LONGEST:
        raise typer.BadParameter(f"{text!r} must be more than zero and at most 100 years")
    return seconds


def default_duration(default: str) -> float:
    """The default stays text, so that help shows 30d; `duration` reads it later."""
    return cast(float, default)


def size(text: str) -> int:
    """Bytes, from the likes of 512MB or 1.5GB."""
    written = re.fullmatch(r"([0-9]{1,9}(?:\.[0-9]+)?)\s*([mg])(?:i?b)?", text.strip().lower())
    if not written:
        raise typer.BadParameter(f"{text!r} is not a size such as 512MB or 2GB")
    count = int(float(written[1]) * (2**20 if written[2] == "m" else 2**30))
    if count < _SMALLEST_SIZE:
        raise typer.BadParameter(f"{text!r} must be at least {_SMALLEST_SIZE // 2**20}MB")
    return count


def token(text: str) -> str:
    if not re.fullmatch(r"[!-~]+", text.strip()):
        raise typer.BadParameter("use ASCII letters, digits and punctuation, without spaces")
    return text.strip()


def networks(texts: list[str]) -> tuple[ipaddress.IPv4Network | ipaddress.IPv6Network, ...]:
    words = [word for text in texts for word in text.replace(",", " ").split()]
    try:
        return tuple(ipaddress.ip_network(word, strict=False) for word in words)
    except ValueError as error:
        raise typer.BadParameter(
            f"{error}; write an address or a range such as 10.0.0.0/8", param_hint="--trusted-proxy"
        ) from None


def ray_address(text: str) -> str:
    from clueless_server.launch.addresses import split_address

    try:
        split_address(text)
    except ValueError as error:
        raise typer.BadParameter(f"{error}; give the address that the head printed") from None
    return text


def ip_address(text: str) -> str:
    try:
        return str(ipaddress.ip_address(text))
    except ValueError:
        raise typer.BadParameter(f"{text!r} is not an IP address") from None


def public_url(text: str) -> str:
    """The page's address, as browsers name it: in lower case, without a default port."""
    from yarl import URL

    try:
        url = URL(text.strip())
        whole = url.scheme in ("http", "https") and url.host and url.path == "/"
        if whole and not (url.user or url.query_string or url.fragment):
            return str(url.origin())
    except ValueError:
        pass
    raise typer.BadParameter("write an address with no path, such as https://play.example.org")


def redis_url(text: str) -> str:
    """The URL with whole paths to its files, as actors run elsewhere. Errors never quote it."""
    try:
        settings = dict(RedisUrl.parse(text).settings)
    except ValueError as error:
        raise typer.BadParameter(str(error)) from None
    for name in set(_REDIS_FILES) & set(settings):
        if not Path(settings[name]).is_file():
            raise typer.BadParameter(f"{name}: there is no file {settings[name]}")
        settings[name] = str(Path(settings[name]).absolute())
    return f"{text.partition('?')[0]}?{urlencode(settings, safe='/')}" if settings else text


def default_data_dir() -> Path:
    import platformdirs

    return platformdirs.user_data_path("clueless") / "server"


DataDir = Annotated[
    Path | None,
    option("--data-dir", "Where games are saved.", metavar="DIR", show_default="in your user data"),
]
JsonLogs = Annotated[bool, option("--json-logs", "Log one JSON object a line.")]
ExitWithParent = Annotated[bool, option("--exit-with-parent", "Stop when standard input closes.")]
NodeIp = Annotated[
    str | None,
    option(
        "--node-ip",
        "The address at which the cluster's other machines reach this one.",
        parser=ip_address,
        metavar="IP",
        show_default="worked out",
    ),
]
Cores = Annotated[
    int | None,
    option("--cores", "How many cores to offer to games.", min=1, metavar="N", show_default="all"),
]
DrainTimeout = Annotated[
    float, duration_option("--drain-timeout", "The longest wait for games to be handed over.")
]
DRAIN_TIMEOUT = default_duration("20s")
