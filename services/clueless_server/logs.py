"""The server's log, on standard error. It names games, and never cards, tokens or users' text.

A line with `notice=True` is a whole sentence, which a client passes on to the player whose private
server logged it.
"""

import logging
import os
import re
import sys
import threading
import traceback
import warnings
from contextlib import suppress
from pathlib import Path
from typing import TextIO

import structlog
from cachetools import TTLCache
from structlog.typing import EventDict, Processor

REPEAT_SECONDS = 600.0

log: structlog.typing.FilteringBoundLogger = structlog.get_logger()

_recent: TTLCache[object, bool] = TTLCache(256, ttl=REPEAT_SECONDS)
# A finaliser that fails can log in the middle of another line.
_recent_lock = threading.RLock()


def configure(json_logs: bool) -> None:
    """People get warnings and errors; a log collector gets routine events too."""
    for_people = structlog.dev.ConsoleRenderer(colors=False, pad_event_to=0, pad_level=False)
    rendering: list[Processor] = (
        [structlog.processors.JSONRenderer()] if json_logs else [_drop_notice, for_people]
    )
    writer = _Writer(_destination())
    structlog.configure(
        processors=[
            structlog.processors.add_log_level,
            structlog.processors.TimeStamper(fmt="iso"),
            *rendering,
        ],
        wrapper_class=structlog.make_filtering_bound_logger(
            logging.INFO if json_logs else logging.WARNING
        ),
        logger_factory=lambda: writer,
    )
    _capture_other_output()


class Trouble:
    """A condition that lasts. Its beginning and its end are each logged once."""

    def __init__(self) -> None:
        self.active = False

    def begin(self, event: str, **fields: object) -> None:
        if not self.active:
            self.active = True
            log.error(event, **fields)

    def end(self, event: str, **fields: object) -> None:
        if self.active:
            self.active = False
            log.warning(event, **fields)


def log_rarely(event: str, level: int = logging.ERROR, **fields: str) -> None:
    """Logs something that may recur with every call, unless the same line was logged lately."""
    line = (event, *fields.values())
    with _recent_lock:
        if line in _recent:
            return
        _recent[line] = True
    log.log(level, event, **fields)


def log_fault(code: str, error: Exception) -> None:
    log.error("a game hit a fault", game=code, error=describe(error))


def describe(error: BaseException) -> str:
    """An exception's type and origin. Its text is left out, as that could name a card."""
    # Unlike extract_tb, walk_tb opens no source file.
    frames = list(traceback.walk_tb(error.__traceback__))[-5:]
    path = " > ".join(
        f"{Path(frame.f_code.co_filename).name}:{line} {frame.f_code.co_name}"
        for frame, line in frames
    )
    cause = f" ({os.strerror(error.errno)})" if isinstance(error, OSError) and error.errno else ""
    return f"{type(error).__name__}{cause} at {path}"


class _Writer:
    """Drops a line that cannot be written, so that a full disk does not stop whoever logs it."""

    def __init__(self, file: TextIO) -> None:
        self._file = file

    def write(self, line: str) -> None:
        with suppress(OSError):
            self._file.write(line + "\n")
            self._file.flush()

    info = warning = error = critical = write


class _LibraryHandler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        # A library's message may go on to quote values, so only its opening words are kept.
        event = re.split(r"[\n(<]", str(record.msg))[0].strip()
        error = record.exc_info and record.exc_info[1]
        fields = {"error": describe(error)} if error else {}
        level = logging.ERROR if record.levelno >= logging.ERROR else logging.WARNING
        log_rarely(event, level, logger=record.name, **fields)


def _capture_other_output() -> None:
    """Turns what libraries log, warnings, and uncaught exceptions into lines of this log."""

    def uncaught(error: BaseException | None) -> None:
        if error and not isinstance(error, SystemExit):
            log_rarely("an exception was not caught", error=describe(error))

    logging.basicConfig(handlers=[_LibraryHandler(logging.WARNING)], force=True)
    warnings.showwarning = lambda message, category, filename, lineno, *_: log_rarely(
        category.__name__, logging.WARNING, source=f"{Path(filename).name}:{lineno}"
    )
    ray = logging.getLogger("ray")
    ray.handlers.clear()
    ray.setLevel(logging.ERROR)
    ray.propagate = True
    sys.excepthook = lambda _, error, __: uncaught(error)
    sys.unraisablehook = lambda failure: uncaught(failure.exc_value)
    threading.excepthook = lambda failure: uncaught(failure.exc_value)


def _drop_notice(_: object, __: str, line: EventDict) -> EventDict:
    line.pop("notice", None)
    return line


def _destination() -> TextIO:
    # Ray sends an actor's standard error to its own files, so our nodes give actors a pipe.
    if path := os.environ.get("CLUELESS_LOG_FILE"):
        with suppress(OSError):
            return Path(path).open("a", buffering=1)
    return sys.stderr
