"""The server's log, on standard error. It names games, and never cards, tokens or users' text."""

import logging
import os
import sys
import traceback
from contextlib import suppress
from pathlib import Path
from typing import TextIO

import structlog

log: structlog.typing.FilteringBoundLogger = structlog.get_logger()


def configure(json_logs: bool) -> None:
    """People get warnings and errors; a log collector gets routine events too."""
    renderer = (
        structlog.processors.JSONRenderer()
        if json_logs
        else structlog.dev.ConsoleRenderer(colors=False, pad_event_to=0, pad_level=False)
    )
    structlog.configure(
        processors=[
            structlog.processors.add_log_level,
            structlog.processors.TimeStamper(fmt="iso"),
            renderer,
        ],
        wrapper_class=structlog.make_filtering_bound_logger(
            logging.INFO if json_logs else logging.WARNING
        ),
        logger_factory=structlog.WriteLoggerFactory(_destination()),
    )


def _destination() -> TextIO:
    # Ray sends an actor's standard error to its own files, so our nodes give actors a pipe.
    if path := os.environ.get("CLUELESS_LOG_FILE"):
        with suppress(OSError):
            return Path(path).open("a", buffering=1)
    return sys.stderr


def log_fault(code: str, error: Exception) -> None:
    log.error("a game hit a fault", game=code, error=describe(error))


def describe(error: BaseException) -> str:
    """An exception's type and origin. Its text is left out, as that could name a card."""
    frames = traceback.extract_tb(error.__traceback__)[-5:]
    path = " > ".join(f"{Path(f.filename).name}:{f.lineno} {f.name}" for f in frames)
    return f"{type(error).__name__} at {path}"
