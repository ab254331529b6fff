"""What jobcrawl writes is for its owner alone: other accounts on the machine read none of it."""

import errno
import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

_OTHERS = 0o077
# A name in these stands for a file that is open already, as /dev/stdout does.
_OPEN_FILES = (Path("/dev"), Path("/dev/fd"), Path("/proc/self/fd"))


@contextmanager
def by_default() -> Iterator[None]:
    """Covers every new file and folder, those of libraries and child processes too."""
    before = os.umask(_OTHERS)
    try:
        yield
    finally:
        os.umask(before)


def close_folder(folder: Path) -> None:
    """Take other accounts' rights to it, unless they would lose more than our files.

    JOBCRAWL_HOME may name /tmp or /srv. Our own subfolders are closed, so an open one is not ours.
    """
    with suppress(OSError):  # It is not there yet, or not ours to change.
        mode = folder.stat().st_mode
        inner = (each.stat().st_mode for each in folder.iterdir() if each.is_dir())
        if stat.S_ISDIR(mode) and mode & _OTHERS:
            is_shared = mode & stat.S_ISVTX or any(each & _OTHERS for each in inner)
            if not is_shared:
                folder.chmod(stat.S_IMODE(mode) & ~_OTHERS)


@contextmanager
def draft_beside(path: Path) -> Iterator[Path]:
    """An empty file of mode 0600 that can be renamed to `path`. Unless it is, it is removed."""
    with TemporaryDirectory(dir=path.parent, prefix=".jobcrawl-") as folder:
        draft = Path(folder, "draft")
        draft.touch(0o600)
        yield draft


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """An empty file to append to, which becomes `path` only if the block ends well.

    A device or a pipe cannot be replaced, and is handed back itself.
    """
    if path.absolute().parent in _OPEN_FILES or (path.exists() and not path.is_file()):
        yield path
        return
    target = Path(os.path.realpath(path))
    if target.exists() and not os.access(target, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    with draft_beside(target) as draft:
        yield draft
        with draft.open("ab") as written:
            os.fsync(written)  # A full disk may say so only now.
        draft.replace(target)
