"""One writer at a time for a file or a folder, on any file system and from any machine.

The writer holds a lease: a file that it rewrites every moment. One that stands still has expired,
so no two clocks are compared. Where `flock` works, it spares the wait on the writer's own machine.
"""

import contextlib
import itertools
import os
import socket
import threading
import time
import uuid
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import BinaryIO

from simcore.inputs.errors import InputError
from simcore.inputs.files import make_folder, start_of
from simcore.machine import flock

_RENEWAL_SECONDS = 0.5
_LEASE_SECONDS = 10


@contextlib.contextmanager
def locked(target: Path) -> Iterator[Callable[[], None]]:
    """Hold a file, or a folder that exists. A second writer gets an `InputError`.

    Call what it yields before each write: it raises if the lease expired, as it does in a process
    that is suspended, and another writer took over.
    """
    real = Path(os.path.realpath(target))
    path = real / ".lock" if real.is_dir() else real.with_name(f".{real.name}.lock")
    try:
        make_folder(path.parent)
        while not (file := _created(path)):
            if _is_held(path):
                raise InputError(f"another process is writing {target}")
            path.unlink(missing_ok=True)
        mark = f"{_flock_mark() if flock(file, own=True) else ''}{uuid.uuid4().hex} ".encode()
        file.write(mark)
    except OSError as error:
        raise InputError(f"cannot write to {target}: {error.strerror}") from None

    def check() -> None:
        if not start_of(path).startswith(mark):
            raise InputError(f"another process has taken over {target}")

    done = threading.Event()
    renewing = threading.Thread(target=_renew, args=(file, len(mark), done), daemon=True)
    renewing.start()
    try:
        yield check
    finally:
        done.set()
        renewing.join()
        with contextlib.suppress(OSError, InputError):
            file.close()
            check()
            path.unlink()


def _created(path: Path) -> BinaryIO | None:
    try:
        return path.open("xb", buffering=0)
    except FileExistsError:
        return None


def _renew(file: BinaryIO, place: int, done: threading.Event) -> None:
    for count in itertools.count():
        if done.wait(_RENEWAL_SECONDS):
            return
        with contextlib.suppress(OSError):
            file.seek(place)
            file.write(b"%d" % count)
            os.fsync(file.fileno())  # so that other machines see it


def _is_held(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            is_free, first = flock(file, own=False), file.read()
    except FileNotFoundError:
        return False
    except BlockingIOError:
        return True
    if is_free and (not first or first.startswith(_flock_mark().encode())):
        return False
    deadline = time.monotonic() + _LEASE_SECONDS
    while (now := start_of(path)) == first and time.monotonic() < deadline:
        time.sleep(_RENEWAL_SECONDS / 5)
    return now not in (first, b"")


def _flock_mark() -> str:
    """Some cluster file systems have a `flock` that only one machine sees."""
    return f"flock on {socket.gethostname()} "
