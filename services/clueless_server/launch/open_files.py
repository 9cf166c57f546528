"""The limit on open files, which is also the limit on a gateway's connections."""

import contextlib
import errno
import os
import resource

import psutil

from clueless_server.logs import Trouble

_MOST_OPEN_FILES = 1 << 17
# The trouble is over once no more than this share of the limit is in use.
_RECOVERED = 0.9


def raise_limit() -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    # macOS reports no hard limit, but refuses more than 10,240.
    for wanted in (_MOST_OPEN_FILES, hard, 10_240):
        if soft < wanted:
            with contextlib.suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
                return


class OpenFilesMonitor:
    """Logs that this process can open no more files. gRPC turns clients away in silence."""

    def __init__(self) -> None:
        self._exhausted = Trouble()
        self._process = psutil.Process()

    async def check(self) -> None:
        limit, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
        try:
            os.close(os.open(os.devnull, os.O_RDONLY))
            if self._exhausted.active and self._process.num_fds() <= _RECOVERED * limit:
                self._exhausted.end("open files are below the limit again")
        except OSError as error:
            if error.errno not in (errno.EMFILE, errno.ENFILE):
                raise
            advice = (
                "raise the hard limit (ulimit -Hn, or LimitNOFILE in systemd), or add --gateways"
                if error.errno == errno.EMFILE
                else "the whole machine has run out, so raise its fs.file-max"
            )
            self._exhausted.begin(
                f"too many open files, so new clients are turned away; {advice}", limit=limit
            )
