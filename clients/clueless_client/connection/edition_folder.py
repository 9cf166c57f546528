"""A folder that offers the private server one edition file, beside the user's usual ones."""

import os
import shutil
import tempfile
from pathlib import Path

from clueless import editions
from clueless_client.problem import Problem


def edition_folder(file: Path) -> tempfile.TemporaryDirectory[str]:
    """The server copies an edition into each game, so the folder need not outlive it."""
    try:
        id = editions.load(file).id
        if id in editions.builtin():
            raise Problem(f'{file}: the id "{id}" is taken by a built-in edition. Choose another.')
        usual = os.environ.get("CLUELESS_EDITIONS_DIR")
        others = editions.edition_files(Path(usual)) if usual else []
        others = [each for each in others if editions.load(each).id != id]
    except editions.EditionError as error:
        raise Problem(str(error)) from None
    folder = tempfile.TemporaryDirectory(prefix="clueless-editions-")
    for number, each in enumerate([*others, file]):
        shutil.copyfile(each, Path(folder.name, f"{number:04}.toml"))
    return folder
