"""Writing a file whole, or else leaving what was there."""

import errno
import os
import secrets
import shutil
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

PARTIAL = ".shutbox*.partial"  # a file that is being written, with a random word for the star


def replace(path: Path, content: bytes | Iterable[bytes]) -> None:
    """A reader sees the old file or the new one, which keeps the old one's permissions."""
    partial = path.with_name(PARTIAL.replace("*", f"-{secrets.token_hex(8)}"))
    try:
        with partial.open("xb") as file:
            if path.exists():
                _copy_permissions(path, partial)
            file.writelines([content] if isinstance(content, bytes) else content)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        with suppress(OSError):
            partial.unlink()


def write(name: str, content: bytes) -> None:
    """To what a user has named: a file, a link to one, a pipe or a device."""
    path = Path(name)
    try:
        if _is_stream(path):
            with path.open("ab") as stream:  # /dev/stdout may be a file that holds other output
                stream.write(content)
        elif name.endswith(os.sep):
            raise OSError(errno.EISDIR, os.strerror(errno.EISDIR))
        elif path.exists() and not os.access(path, os.W_OK):  # which a rename would not notice
            raise OSError(errno.EACCES, os.strerror(errno.EACCES))
        elif path.exists() and not os.access(path.resolve().parent, os.W_OK):
            raise OSError(errno.EACCES, "Its folder must be writable, to replace it whole")
        else:
            replace(path.resolve(), content)
    except OSError as error:
        raise OSError(error.errno, error.strerror, name) from None


def _is_stream(path: Path) -> bool:
    try:
        path.stat()
    except FileNotFoundError:
        return False
    if path.parent.resolve() == Path("/dev/fd").resolve():  # where /dev/stdout leads
        return True
    return _is_stream(path.parent / path.readlink()) if path.is_symlink() else not path.is_file()


def _copy_permissions(old: Path, new: Path) -> None:
    if os.name == "posix":
        with suppress(OSError):  # only root may give a file away
            os.chown(new, old.stat().st_uid, old.stat().st_gid)
    shutil.copymode(old, new)
