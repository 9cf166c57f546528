"""Whether the disk takes writes. Redis cannot say, because its log is on the same disk."""

import errno
import os
import tempfile
from pathlib import Path

# With less room than this, Redis would start only to stop again a few moves later.
_ROOM_BYTES = 2**20


def disk_problem(folder: Path) -> str | None:
    """Why nothing can be saved in this folder, if that is so."""
    try:
        with tempfile.TemporaryFile(dir=folder) as probe:
            # Random bytes take their whole size, even on a disk that compresses.
            probe.write(os.urandom(_ROOM_BYTES))
            probe.flush()
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            return f"the disk that holds {folder} is full"
        return f"the disk that holds {folder} takes no writes ({error.strerror})"
    return None
