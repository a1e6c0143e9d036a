"""Writing files so that nothing is lost: one check before the work, one lock, and one way to save."""

import os
import secrets
import stat
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Literal, NamedTuple

from kibitz_models.errors import KibitzError
from kibitz_models.places import File


class FileUse(NamedTuple):
    """`keep` is for a file that is read and then added to. A `folder` is made, with its parents, if it is missing."""

    path: Path
    how: Literal["read", "write", "keep", "folder"]
    given_as: str = ""  # Such as `--svg`.


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))


def _is_stream(path: Path) -> bool:
    return os.path.exists(path) and not os.path.isfile(path) and not os.path.isdir(path)


def _identity(use: FileUse) -> object:
    """The same for every name of a file, through links of either kind, and for standard input that comes from it."""
    try:
        status = os.fstat(sys.stdin.fileno()) if (use.how, str(use.path)) == ("read", "-") else use.path.stat()
    except (OSError, ValueError):
        return os.path.normcase(_real(use.path))
    return status.st_dev, status.st_ino


def _check_place(use: FileUse, to_be_made: set[Path]) -> None:
    path, real = use.path, _real(use.path)
    if use.how == "folder":
        in_the_way = next(folder for folder in (real, *real.parents) if os.path.lexists(folder))
        if not in_the_way.is_dir():
            raise KibitzError(File(path), f"cannot be made a folder: {in_the_way} is a file")
    elif os.path.isdir(real) or real in to_be_made:
        raise KibitzError(File(path), "is a folder: give the name of a file")
    elif real.parent not in to_be_made:
        if not os.path.isdir(real.parent):
            folder = real.parent if path.is_symlink() else path.parent
            raise KibitzError(File(path), f"cannot be written: there is no folder {folder}")
        if use.how == "write" and not os.access(real.parent, os.W_OK):
            raise KibitzError(File(path), "cannot be written: its folder is read-only")


def check_files(uses: Sequence[FileUse]) -> None:
    """Refuses, before any work, an output that would replace an input or another output, or has nowhere to go."""
    files = [use for use in uses if not _is_stream(use.path)]
    folders = [_real(use.path) for use in files if use.how == "folder"]
    to_be_made = {part for folder in folders for part in (folder, *folder.parents) if not os.path.exists(part)}
    taken = {_identity(use): use for use in files if use.how == "read"}
    for use in sorted((use for use in files if use.how != "read"), key=lambda use: use.how == "write"):
        _check_place(use, to_be_made)
        if use.how != "folder" and (other := taken.setdefault(_identity(use), use)) is not use:
            what = "the input" if other.how == "read" else f"the file of {other.given_as},"
            name = "that standard input reads" if str(other.path) == "-" else other.path
            raise KibitzError(use.given_as, f"{use.path} would replace {what} {name}: choose another name")


def check_not_there(paths: Iterable[Path], whose: str) -> None:
    """For outputs whose names the user did not give: one that is there already may be the user's own."""
    for path in filter(os.path.lexists, paths):
        raise KibitzError(File(path), f"is a file that {whose}, and would be replaced: move it, or write elsewhere")


def check_same_or_not_there(path: Path, text: str) -> None:
    if not path.is_file() or path.read_bytes() != text.encode():
        check_not_there([path], "holds something else")


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise KibitzError(File(path), f"cannot be written: {error.strerror}") from None


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Keeps other runs out, whichever symbolic link they come by.

    The lock's file stays. If it were removed, one run could lock the removed file while another locked a new one.
    """
    from filelock import FileLock, Timeout  # Slow to import, and `--help` writes no file.

    real = _real(path)
    lock = FileLock(real.with_name(f".{real.name}.lock"), timeout=0)
    with _writing(path):
        try:
            lock.acquire()
        except Timeout:
            raise KibitzError(File(path), "is being written by another run") from None
    try:
        yield
    finally:
        lock.release()


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise KibitzError(File(folder), f"cannot be made a folder: {error.strerror}") from None


def write_atomically(path: Path, content: str | bytes) -> None:
    """The file is either as it was or whole, and it keeps its mode."""
    data = content.encode() if isinstance(content, str) else content
    target = _real(path)
    partial = target.parent / f".{target.name}.{secrets.token_hex(4)}.part"
    with _writing(path):
        if path.exists() and not path.is_file():  # A pipe or device must be written to, not replaced.
            path.write_bytes(data)
            return
        before = target.stat() if target.exists() else None
        try:
            # A private file must not be readable even for a moment.
            partial.touch(0o600 if before else 0o666, exist_ok=False)
            with partial.open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            if before:
                with suppress(AttributeError, OSError):  # Not every system or user can give a file away.
                    os.chown(partial, before.st_uid, before.st_gid)
                partial.chmod(stat.S_IMODE(before.st_mode))
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)


def append_line(path: Path, kept_bytes: int, line: str) -> None:
    """What follows the kept bytes is dropped first."""
    with _writing(path), path.open("a+b") as file:
        file.seek(0)
        if 0 in file.read(4):
            raise KibitzError(File(path), "is in UTF-16: save it as UTF-8 to add to it")
        file.truncate(kept_bytes)
        file.write(line.encode() + b"\n")
        file.flush()
        os.fsync(file.fileno())
