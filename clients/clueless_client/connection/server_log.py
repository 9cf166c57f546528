"""The private server's log. The player sees only its notices, and a file gets its troubles."""

import contextlib
import json
from pathlib import Path
from typing import Any


def notice_in(line: str) -> str | None:
    """Returns the sentence that this line has for the player, if it has one."""
    fields = _fields(line)
    if not fields.get("notice"):
        return None
    event: str = fields["event"].rstrip(".")
    return f"{event[:1].upper()}{event[1:]}."


def keep_for_bug_reports(line: str, data_dir: Path) -> None:
    if line and _fields(line).get("level") != "info":
        path = data_dir / "server.log"
        with contextlib.suppress(OSError), path.open("a", encoding="utf-8") as file:
            file.write(line + "\n")


def _fields(line: str) -> dict[str, Any]:
    try:
        fields = json.loads(line)
    except ValueError:
        return {}
    return fields if isinstance(fields, dict) else {}
