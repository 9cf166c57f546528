"""Serves the page's files from memory, so that a request never opens one."""

import gzip
import mimetypes
from hashlib import sha256
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from aiohttp import hdrs, web

from clueless_server.transport.web import bundle

# A file in this folder has a hash of its content in its name, so it never changes.
_HASHED = "/assets/"
# These are Python's own types, as the machine's may be missing or wrong.
_TYPES = mimetypes.MimeTypes(filenames=())
_TYPES.add_type("text/javascript", ".js")
_TYPES.add_type("application/manifest+json", ".webmanifest")


class _File(NamedTuple):
    content_type: str
    plain: bytes
    gzipped: bytes
    etag: str


class Page:
    def __init__(self, folder: Path) -> None:
        self._files = {
            "/" + path.relative_to(folder).as_posix(): _read(path)
            for path in folder.rglob("*")
            if path.is_file()
        }

    async def get(self, request: web.Request) -> web.Response:
        path = request.path
        # The page reads its own address, so each of its screens is the same file.
        if not PurePosixPath(path).suffix and not path.startswith(_HASHED):
            path = "/" + bundle.INDEX
            if path not in self._files:
                text = f"This server has no web page. Its host can {bundle.HOW_TO_BUILD}.\n"
                return web.Response(status=503, text=text)
        file = self._files.get(path)
        if file is None:
            return web.Response(status=404, text="There is no such file.\n")
        caching = "max-age=31536000, immutable" if path.startswith(_HASHED) else "no-cache"
        headers = {hdrs.CACHE_CONTROL: caching, hdrs.ETAG: file.etag, hdrs.VARY: "Accept-Encoding"}
        if request.headers.get(hdrs.IF_NONE_MATCH) == file.etag:
            return web.Response(status=304, headers=headers)
        headers[hdrs.CONTENT_TYPE] = file.content_type
        if "gzip" in request.headers.get(hdrs.ACCEPT_ENCODING, ""):
            headers[hdrs.CONTENT_ENCODING] = "gzip"
            return web.Response(body=file.gzipped, headers=headers)
        return web.Response(body=file.plain, headers=headers)


def _read(path: Path) -> _File:
    content = path.read_bytes()
    content_type = _TYPES.guess_type(path.name)[0] or "application/octet-stream"
    if content_type.startswith("text/"):
        content_type += "; charset=utf-8"
    etag = f'W/"{sha256(content).hexdigest()[:16]}"'
    return _File(content_type, content, gzip.compress(content), etag)
