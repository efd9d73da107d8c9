"""Writing files so that a crash, a full disk or a second writer spoils nothing that was there."""

from __future__ import annotations

import errno
import os
import re
import secrets
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import FileIO
from pathlib import Path
from typing import BinaryIO

if sys.platform == "win32":
    import msvcrt
else:
    import fcntl

_LOCKED_BYTE = 2**31 - 2  # a lock on Windows keeps readers out too, so it is taken far beyond the end


class Conflict(Exception):
    """A file is no longer as this process left it. The message is a sentence that lacks only the file's name."""


def is_stream(path: str | Path) -> bool:
    """Whether a path is a device, a pipe or a standard stream, which can be written but not replaced."""
    is_descriptor = re.match(r"/dev/(std(out|err)$|fd/)", str(path))
    return bool(is_descriptor) or (os.path.exists(path) and not os.path.isfile(path))


def sync(descriptor: int) -> None:
    """Wait until what was written is on the disk."""
    if sys.platform == "darwin":
        # There, fsync stops at the drive's cache. Some file systems offer nothing more.
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


@contextmanager
def replacing(path: str | Path, mode: int = 0o666) -> Iterator[BinaryIO]:
    """A temporary file that atomically takes the place of `path` when the block ends, unless the block raises.

    A file that is replaced keeps its permissions, and a new one gets `mode`.
    """
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".rules-run-{secrets.token_hex(6)}.part")
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            with suppress(OSError):  # there is no older file, or the file system has no permissions
                shutil.copymode(target, draft)
            yield file
            file.flush()
            sync(file.fileno())
        draft.replace(target)
    finally:
        with suppress(OSError):
            draft.unlink()
    with suppress(OSError):  # not every system can sync a folder, and the file is in place already
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            sync(folder)
        finally:
            os.close(folder)


class LogFile:
    """A file that grows by appending, under optimistic concurrency control.

    Each write first checks, under a lock, that the path holds what this object last read or wrote, and raises Conflict
    if not. A write that raises OSError leaves the file as it was.
    """

    def __init__(self, path: str | Path, content: bytes = b"") -> None:
        """`content` is what the file is believed to hold."""
        self.path = path
        self._content = bytearray(content)
        self._stamp: tuple[int, ...] | None = None  # while this stays the same, the file need not be read

    def append(self, data: bytes, *, durable: bool) -> None:
        """Add to the end. If `durable`, wait until it is on the disk."""
        with self._unchanged() as file:
            size, written = file.seek(0, os.SEEK_END), 0
            try:
                while written < len(data):
                    written += file.write(data[written:])
                if durable:
                    sync(file.fileno())
            except OSError:
                file.truncate(size)
                raise
            self._content += data
            self._stamp = _stamp(file)

    def rewrite(self, data: bytes) -> None:
        """Replace the whole content, atomically."""
        with self._unchanged() as old, replacing(self.path) as new:
            new.write(data)
            if sys.platform == "win32":
                old.close()  # an open file cannot be replaced there, so a second writer makes this one fail
        self._content, self._stamp = bytearray(data), None

    def confirm(self) -> None:
        """Raise Conflict unless the path still holds all that was written, whatever others have added since."""
        with self._open("r") as file:
            if not file.readall().startswith(self._content):
                raise Conflict("has been changed by another program")

    @contextmanager
    def _unchanged(self) -> Iterator[FileIO]:
        with self._open("r+") as file:
            _lock(file)
            # The writer that held the lock may have put another file at the path.
            is_current = os.path.samestat(os.fstat(file.fileno()), os.stat(self.path))
            if not is_current or (_stamp(file) != self._stamp and file.readall() != self._content):
                raise Conflict("has been changed by another program")
            yield file

    def _open(self, mode: str) -> FileIO:
        try:
            return FileIO(self.path, mode)
        except (FileNotFoundError, NotADirectoryError):
            raise Conflict("has been moved or deleted") from None


def _stamp(file: FileIO) -> tuple[int, ...]:
    status = os.fstat(file.fileno())
    return status.st_dev, status.st_ino, status.st_size, status.st_mtime_ns


def _lock(file: FileIO) -> None:
    """Keep other writers out until the file is closed. Where the file system has no locks, do without."""
    try:
        if sys.platform == "win32":
            file.seek(_LOCKED_BYTE)
            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        if error.errno in (errno.EAGAIN, errno.EACCES):
            raise Conflict("is being written by another program") from None
    file.seek(0)
