"""The system's errors, made to say which file they are about and why."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

_CAUSES = {
    errno.ENOENT: "there is no such file or folder",
    errno.EACCES: "you have no permission for it, or another program holds it open",
    errno.EPERM: "you have no permission for it",
    errno.EROFS: "its disk is read-only",
    errno.ENOSPC: "its disk is full",
    errno.EDQUOT: "your share of its disk is used up",
    errno.EFBIG: "it would be larger than its disk or your account allows",
    errno.ENAMETOOLONG: "the name is too long",
    errno.EISDIR: "this is a folder, where a file is needed",
    errno.ENOTDIR: "a part of this path is a file, where a folder is needed",
    errno.EEXIST: "a file is in the way, where a folder is needed",
    errno.ELOOP: "its links lead round in a circle",
    errno.EIO: "its disk or network share has failed",
    errno.EINVAL: "the name has a character that its disk does not allow, or the file is damaged",
}


def cause_of(error: OSError) -> str:
    return _CAUSES.get(error.errno or 0) or error.strerror or str(error)


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """A failed write names no file, and a draft's name means nothing to the person who chose `path`."""
    try:
        yield
    except OSError as error:
        named = Path(error.filename) if isinstance(error.filename, str | Path) else None
        if error.errno and (named is None or named.suffix in (".tmp", ".part")):
            error.filename, error.filename2 = str(path), None
        raise
