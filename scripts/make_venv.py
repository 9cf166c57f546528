"""Makes .venv, with pip in it, without root."""

import subprocess
import sys
import venv
from importlib.util import find_spec

PYTHON = ".venv/bin/python"


def succeeds(*command: str) -> bool:
    return subprocess.run(command, capture_output=True).returncode == 0


if sys.version_info < (3, 11):  # noqa: UP036 - this script runs before that is known
    sys.exit("Clue-Less needs Python 3.11 or later. Name one with: make PYTHON=python3.12")

venv.create(".venv", symlinks=True)
if not succeeds(PYTHON, "-m", "pip", "--version") and not succeeds(PYTHON, "-m", "ensurepip"):
    # Debian and Ubuntu ship Python without ensurepip, but the system's pip can install one.
    system_pip = (sys.executable, "-m", "pip", "--python", PYTHON, "install", "pip")
    if not (find_spec("pip") and succeeds(*system_pip)):
        sys.exit(
            "This Python cannot install packages. On Debian or Ubuntu: apt install python3-venv"
        )
