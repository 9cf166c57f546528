"""What is done about damaged saved games, and what their owner is told."""

import shlex
from pathlib import Path

from clueless_server.launch.redis import append_only
from clueless_server.logs import log
from clueless_server.settings import StartupError


def repair_before_start(folder: Path) -> None:
    """Deals with the damage that Redis would not notice."""
    if lost := append_only.lost_file(folder):
        raise StartupError(f"{lost} is missing or empty; {start_afresh(folder)}")
    if missing := append_only.missing_bytes(folder):
        log.warning(
            f"the saved games in {folder} are {missing:,} bytes shorter than the server left them,"
            " so some have lost their latest moves; restore a backup if you have a later one",
            notice=True,
        )
        append_only.note_sizes(folder)
    if append_only.has_ragged_end(folder):
        repair_if_safe(folder)


def repair_if_safe(folder: Path, unknown: bytes = b"") -> bool:
    """Whether there was damage to repair. Raises StartupError if a repair would drop more."""
    damage = append_only.find_damage(folder, unknown)
    if damage is None:
        return False
    if not damage.is_at_end:
        raise StartupError(
            f"{damage.file} is damaged after byte {damage.sound_bytes:,}, and has been left as it"
            f" is; restore a backup, or keep a copy and drop {damage.loss}, by running"
            f" `clueless-server repair --data-dir {shlex.quote(str(folder.parent))}`"
        )
    log.warning(f"the saved games had a damaged end: {repair(damage)}", notice=True)
    return True


def repair(damage: append_only.Damage) -> str:
    """Returns what was done."""
    kept = append_only.cut_off(damage)
    return f"dropped {damage.loss}; the original is in {kept}"


def start_afresh(folder: Path) -> str:
    """The advice for damage that cannot be repaired."""
    aside = folder.with_name("redis-damaged")
    while aside.exists():
        aside = aside.with_name(f"{aside.name}-again")
    return (
        f"set them aside with `{shlex.join(['mv', str(folder), str(aside)])}`, then restore a"
        " backup, or start with no games"
    )
