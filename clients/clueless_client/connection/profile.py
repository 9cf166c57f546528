"""What the client remembers: who you are on each server, and where your games are."""

import json
import os
import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

import platformdirs
from filelock import FileLock, Timeout
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from clueless_client.problem import Problem

FORMAT = 1
GAMES_KEPT = 200
_PROFILE_NAME = re.compile(r"\w[\w.-]{0,39}")


class _Record(BaseModel):
    # Unknown fields are kept, so that saving a profile loses nothing that a later version added.
    model_config = ConfigDict(extra="allow", strict=True)


class Guest(_Record):
    """One sign-in, of a guest or an account."""

    # This is what --name chooses it by. It stays the same when the server renames the player.
    name: str
    player_id: str
    token: str = Field(repr=False, pattern=r"^[!-~]{1,512}$")
    # An account stays here once it is signed out, so that its name does not become a new guest.
    account: bool = False
    # This is the player's name on the server, if that is another one.
    known_as: str = ""


class KnownServer(_Record):
    ca_file: str = ""
    # The oldest comes first. A name has several guests if the server once rejected its token.
    guests: list[Guest] = []


class Sharing(_Record):
    """Where friends reach a game on the private server."""

    port: int
    # The address in the invitation, and the --advertise that chose it, if one did.
    address: str
    advertise: str | None = None


class KnownGame(_Record):
    code: str
    server: str
    name: str
    over: bool = False
    sharing: Sharing | None = None


class _Versioned(_Record):
    format: int


class Identities(_Versioned):
    """The part of a profile that can go to another computer."""

    name: str = ""
    last_server: str = ""
    # Each key is "HOST:PORT", "tls://HOST:PORT" or "private:DIRECTORY".
    servers: dict[str, KnownServer] = {}


class ProfileData(Identities):
    # The oldest comes first.
    games: list[KnownGame] = []
    # When this is off, the plain front end describes the board and the notepad in words.
    pictures: bool = True
    # When this is on, a turn with nothing left to decide ends by itself.
    end_idle_turns: bool = False

    def guests(self, server: str, name: str) -> list[Guest]:
        """Returns the guests on a server that have or are known by a name, newest first."""
        known = self.servers.get(server, KnownServer()).guests[::-1]
        named = [each for each in known if same_name(each.name, name)]
        return named or [each for each in known if each.known_as and same_name(each.known_as, name)]

    def keep_guest(self, server: str, guest: Guest) -> None:
        known = self.servers.setdefault(server, KnownServer())
        known.guests = [each for each in known.guests if each.token != guest.token] + [guest]

    def game(self, code: str, server: str, name: str) -> KnownGame | None:
        same = (g for g in self.games if (g.code, g.server) == (code, server))
        return next((each for each in same if same_name(each.name, name)), None)

    def keep_game(self, game: KnownGame) -> None:
        same = (game.code, game.server, game.name)
        others = [each for each in self.games if (each.code, each.server, each.name) != same]
        self.games = [*others, game][-GAMES_KEPT:]


Document = TypeVar("Document", bound=_Versioned)


def same_name(one: str, other: str) -> bool:
    return one.casefold().split() == other.casefold().split()


def parse(kind: type[Document], data: bytes, source: str) -> Document:
    try:
        text = data.decode(json.detect_encoding(data))
        if _Versioned.model_validate_json(text).format > FORMAT:
            raise Problem(f"{source} was written by a newer clueless. Upgrade to use it.")
        return kind.model_validate_json(text)
    except UnicodeDecodeError:
        raise Problem(f"{source} is not Unicode text. Save it as UTF-8.") from None
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(str(part) for part in first["loc"])
        cause = f"{place}: {first['msg']}" if place else first["msg"]
        raise Problem(f"{source} is damaged ({cause}). It has been left as it is.") from None


def write_privately(path: Path, text: str) -> None:
    """Replaces a file in one step with one that only its owner can read."""
    handle, draft = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
    try:
        with os.fdopen(handle, "w", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)


class Profile:
    """One file in the user's config directory. Several commands may use it at once."""

    def __init__(self, name: str = "default") -> None:
        if not _PROFILE_NAME.fullmatch(name):
            raise Problem("A profile's name is up to 40 letters, digits, dots and dashes.")
        self.path = platformdirs.user_config_path("clueless") / f"{name}.json"

    def read(self) -> ProfileData:
        try:
            return parse(ProfileData, self.path.read_bytes(), f"The profile {self.path}")
        except FileNotFoundError:
            return ProfileData(format=FORMAT)
        except OSError as error:
            raise Problem(f"Cannot read the profile {self.path}: {error.strerror}.") from None

    @contextmanager
    def edit(self) -> Iterator[ProfileData]:
        """Yields the profile's data under a lock, and saves it afterwards if it was changed."""
        try:
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with FileLock(f"{self.path}.lock", timeout=10, mode=0o600):
                saved = self.read()
                before = saved.model_dump_json(indent=2)
                yield saved
                if (after := saved.model_dump_json(indent=2)) != before:
                    write_privately(self.path, after + "\n")
        except Timeout:
            raise Problem(f"Another clueless command has the profile {self.path} locked.") from None
        except OSError as error:
            raise Problem(f"Cannot save the profile {self.path}: {error.strerror}.") from None
