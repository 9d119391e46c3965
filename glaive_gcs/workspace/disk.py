"""Reading a file, and replacing it so that the original is whole whatever goes wrong."""

import errno
import os
import stat
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

from glaive_gcs.core.errors import GlaiveError
from glaive_gcs.core.files import Harmless, Saved, require_readable_size
from glaive_gcs.core.text.checksum import is_untouched

_MISSING = "there is no such file or folder; check the path"
_FOLDER = "this is a folder; name a file"
_DENIED = "permission denied; check its permissions, and close any program that has it open"
_FULL = "the disk is full; free some space and try again"
_CAUSES = {
    errno.ENOENT: _MISSING,
    errno.ENOTDIR: "part of the path is a file, not a folder; check the path",
    errno.EEXIST: "part of the path is a file, not a folder; check the path",
    errno.EISDIR: _FOLDER,
    errno.EACCES: _DENIED,
    errno.EPERM: _DENIED,
    errno.ENOSPC: _FULL,
    errno.EDQUOT: _FULL,
    errno.EFBIG: "the file is larger than this disk or account allows; write it elsewhere",
    errno.EROFS: "the disk is read-only; write it elsewhere",
    errno.ELOOP: "its symbolic links go round in a loop; repair them",
}


class Snapshot(NamedTuple):
    """What a file held when we read it."""

    path: Path
    data: bytes


def read_file(path: Path) -> Snapshot:
    try:
        # Looking before opening matters: opening a pipe would wait for ever.
        status = path.stat()
        if stat.S_ISDIR(status.st_mode):
            os.scandir(path).close()  # says so if the trouble is that it cannot be listed
        _require_regular(path, status)
        require_readable_size(status.st_size, path)
        return Snapshot(path, path.read_bytes())
    except (OSError, ValueError) as error:
        raise GlaiveError(f"cannot be read: {_cause(error)}", str(path)) from error


def write_file(path: Path, data: bytes, *, was: Snapshot | None = None) -> bool:
    """Make `path` hold `data`, all at once or not at all. False if it already did.

    If `path` is the file that `was` came from, it must still hold what it held then.
    """
    try:
        # Where a link points, so that the link survives the swap.
        target = Path(os.path.realpath(path)) if path.is_symlink() else path
        expected = was.data if was and _same_file(was.path, path) else None
        existing = _status(target)
        if existing:
            _require_regular(path, existing)
            if _holds(target, data):
                return False
            _require_writable(path, existing)
        elif expected is None:
            target.parent.mkdir(parents=True, exist_ok=True)
        if not _swap_in(target, data, existing, expected):
            problem = "changed on disk while we worked, so we left it alone; run the command again"
            raise GlaiveError(problem, str(path))
    except (OSError, ValueError) as error:
        raise GlaiveError(f"was not written: {_cause(error)}", str(path)) from error
    return True


def remove_file(path: Path) -> None:
    try:
        path.unlink()
    except OSError as error:
        raise GlaiveError(f"was not removed: {_cause(error)}", str(path)) from error


def copy_aside(original: Snapshot, copy: Path) -> bool:
    """Before `original` is replaced, make the new file `copy` hold it, with its permissions.

    False, with nothing changed, if anything else has that name.
    """
    try:
        status = original.path.stat()
        _require_writable(original.path, status)  # or the copy would be for nothing
        _create(copy, original.data, status)
    except FileExistsError:
        with suppress(OSError):  # A link is no copy: it may lead to the original.
            return stat.S_ISREG(copy.lstat().st_mode) and _holds(copy, original.data)
        return False
    except OSError as error:
        problem = f"was not written, as we could not keep a backup of it: {_cause(error)}"
        raise GlaiveError(problem, str(original.path)) from error
    return True


def _create(path: Path, data: bytes, like: os.stat_result | None) -> None:
    """Makes a new file. It never opens one that exists, and leaves no part of one if it fails."""
    file = path.open("xb")
    try:
        with file:
            if like:
                _copy_permissions(like, path)
            file.write(data)
            if like:  # A new file has no original for a power cut to lose.
                file.flush()
                os.fsync(file.fileno())
    except BaseException:
        with suppress(OSError):
            path.unlink()
        raise


def _swap_in(
    target: Path, data: bytes, existing: os.stat_result | None, expected: bytes | None
) -> bool:
    """False, with nothing changed, if `target` no longer holds what is `expected`."""
    # Hidden and with no sheet's extension, so that no search finds one left by a kill.
    draft = target.with_name(f".glaive-{os.urandom(8).hex()}.tmp")
    try:
        _create(draft, data, existing)
        # Checked last, to leave another program the least time to slip a save in.
        if expected is not None and not _holds(target, expected):
            return False
        draft.replace(target)
        return True
    finally:
        with suppress(OSError):
            draft.unlink()


def _copy_permissions(original: os.stat_result, draft: Path) -> None:
    if hasattr(os, "chown"):
        # Anyone may keep the group; only root may keep another's ownership.
        for owner in (-1, original.st_uid):
            with suppress(OSError):
                os.chown(draft, owner, original.st_gid)
    with suppress(OSError):  # Memory sticks and some network shares have no permissions.
        draft.chmod(stat.S_IMODE(original.st_mode))


def _same_file(first: Path, second: Path) -> bool:
    try:
        return first == second or first.samefile(second)
    except FileNotFoundError:
        return False


def _status(path: Path) -> os.stat_result | None:
    try:
        return path.stat()
    except FileNotFoundError:
        return None


def _holds(path: Path, data: bytes) -> bool:
    status = _status(path)
    return status is not None and status.st_size == len(data) and path.read_bytes() == data


def _require_regular(path: Path, status: os.stat_result) -> None:
    if stat.S_ISDIR(status.st_mode):
        raise GlaiveError(_FOLDER, str(path))
    if not stat.S_ISREG(status.st_mode):
        raise GlaiveError("this is a device or a pipe; name an ordinary file", str(path))


def _require_writable(path: Path, status: os.stat_result) -> None:
    # A swap needs no right to the old file, and root has every right, so we ask both ways.
    if not status.st_mode & 0o222 or not os.access(path, os.W_OK):
        raise GlaiveError("the file is read-only; make it writable, or write a copy", str(path))


def _cause(error: OSError | ValueError) -> str:
    if isinstance(error, OSError):
        return _CAUSES.get(error.errno or 0) or error.strerror or str(error)
    return "the path holds a character that no file name can; check the path"


def save(
    path: Path, data: bytes, *, loses_nothing: Harmless = is_untouched, was: Snapshot | None = None
) -> Saved:
    """As `write_file`, but what `path` holds now is first copied beside it.

    The copy is spared only if `loses_nothing` proves, from those bytes, that they hold no work of
    anyone's that `data` lacks.
    """
    old, backup = was, None
    try:
        if not (was and _same_file(was.path, path)):
            old = read_file(path) if _status(path) else None
    except (OSError, ValueError) as error:
        raise GlaiveError(f"was not written: {_cause(error)}", str(path)) from error
    if old and old.data.strip() and old.data != data and not loses_nothing(old.data):
        # NAME.bak, then NAME.2.bak and so on. No search for sheets finds that extension.
        names = (f"{old.path.name}{f'.{n}' if n > 1 else ''}.bak" for n in count(1))
        backup = next(copy for copy in map(old.path.with_name, names) if copy_aside(old, copy))
    return Saved(path, write_file(path, data, was=old), backup)
