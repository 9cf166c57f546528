"""`clueless-server repair`."""

from pathlib import Path
from typing import Annotated

from clueless_server.commands.options import option
from clueless_server.commands.running import fail, require_server_platform
from clueless_server.settings import StartupError


def repair(
    data_dir: Annotated[
        Path,
        option("--data-dir", "Where games are saved.", exists=True, file_okay=False, metavar="DIR"),
    ],
) -> None:
    """Take damaged saved games back to just before the damage, and keep a copy of them."""
    require_server_platform()
    from clueless_server.launch.processes.workspace import open_workspace
    from clueless_server.launch.redis import append_only
    from clueless_server.launch.redis import repair as repairs

    folder = data_dir.resolve() / "redis"
    if not folder.is_dir():
        fail(f"{data_dir} holds no saved games")
    try:
        with open_workspace(folder.parent):
            damage = append_only.find_damage(folder, append_only.unknown_command(folder))
            print(repairs.repair(damage) if damage else "found no damage that this can repair")
    except StartupError as error:
        fail(error)
    except OSError as error:
        fail(f"cannot repair {folder}: {error.strerror}")
