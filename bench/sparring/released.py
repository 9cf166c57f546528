"""The bots of the first release, read from the git history so that no later change can touch them.

They play on the checkout's rules engine, through the messages that every release keeps.
"""

import random
import re
import subprocess
import sys
from functools import cache
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from clueless.detective import Bot
from clueless.rules import Rulebook
from clueless.v1.action_pb2 import Action
from clueless.v1.event_pb2 import Event
from clueless.v1.table_pb2 import BOT_LEVEL_EXPERT, BOT_LEVEL_MEDIUM
from clueless.v1.view_pb2 import View

RELEASE = "1dbef21"
_PACKAGE = "released_clueless"


class ReleasedExpert:
    level = BOT_LEVEL_EXPERT

    def __init__(self, book: Rulebook, seat: str) -> None:
        released_book = _released_book(book)
        make_bot = sys.modules[f"{_PACKAGE}.detective"].make_bot
        self._bot: Bot = make_bot(self.level, released_book, seat)

    def observe(self, event: Event) -> None:
        self._bot.observe(event)

    def choose(self, view: View, rng: random.Random) -> Action:
        return self._bot.choose(view, rng)


class ReleasedMedium(ReleasedExpert):
    level = BOT_LEVEL_MEDIUM


@cache
def import_release() -> None:
    """Imports the release's bots and rulebook under another name. Only the messages are shared."""
    parts = ("clueless/detective", "clueless/rules", "clueless/refusal.py")
    paths = _git("ls-tree", "-r", "--full-tree", "--name-only", RELEASE, *parts).split()
    with TemporaryDirectory() as folder:
        modules = []
        for path in paths:
            copy = Path(_PACKAGE, *Path(path).parts[1:])
            source = re.sub(r"from clueless\.(?!v1)", f"from {_PACKAGE}.", _read(path))
            (folder / copy).parent.mkdir(parents=True, exist_ok=True)
            (folder / copy).write_text(source, encoding="utf-8")
            modules.append(".".join(copy.with_suffix("").parts).removesuffix(".__init__"))
        sys.path.insert(0, folder)
        try:
            # Some modules are imported at first use, by when the folder would be gone.
            for module in modules:
                import_module(module)
        finally:
            sys.path.remove(folder)


@cache
def _released_book(book: Rulebook) -> object:
    import_release()
    return sys.modules[f"{_PACKAGE}.rules"].Rulebook(book.edition)


def _read(path: str) -> str:
    return _git("show", f"{RELEASE}:{path}")


def _git(*arguments: str) -> str:
    done = subprocess.run(
        ["git", *arguments], cwd=Path(__file__).parent, capture_output=True, encoding="utf-8"
    )
    if done.returncode:
        raise LookupError(f"The released bots need commit {RELEASE}: {done.stderr.strip()}")
    return done.stdout
