"""Where the page's files are. The supervisor imports this too, so it imports nothing heavy."""

from pathlib import Path

FOLDER = Path(__file__).with_name("static")
INDEX = "index.html"
HOW_TO_BUILD = (
    "install Node.js 22.12 or later, then install Clue-Less again or run `make bundle` in its clone"
)


def is_built() -> bool:
    return (FOLDER / INDEX).is_file()
