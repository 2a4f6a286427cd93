"""The file that keeps a game in progress. It has one writer, who overwrites only his own."""

import contextlib
import itertools
import re
from collections.abc import Callable
from pathlib import Path

from simcore.inputs.errors import InputError
from simcore.inputs.files import PathLike, file_to_write, path_of, start_of
from simcore.inputs.locks import locked
from simcore.play.replay import Replay


class SavedFile:
    """It holds one path at a time against other processes, until `close`."""

    def __init__(self) -> None:
        self._locks = contextlib.ExitStack()
        self._check_lock: Callable[[], None] = lambda: None
        self._path: PathLike | None = None
        self._contents = b""

    def hold(self, path: PathLike, own: Replay | None = None) -> None:
        """`own` is what was read from the file. Without it, the file must be new or empty."""
        self.close()
        with contextlib.ExitStack() as locks:
            check = locks.enter_context(locked(file_to_write(path)))
            if start_of(path) and (own is None or Replay.load(path) != own):
                raise InputError(
                    f"{path} exists; name another file, or go on with it by --continue"
                )
            self._locks, self._check_lock = locks.pop_all(), check
        self._path, self._contents = path, _contents(path)

    def write(self, path: PathLike, replay: Replay) -> PathLike:
        """Where it was saved: in a new file beside `path`, if somebody else has written that."""
        if path != self._path:
            self.hold(path)
        elif not self._is_own(path):
            self.hold(path := file_after(path))
        replay.save(path)
        self._contents = _contents(path)
        return path

    def _is_own(self, path: PathLike) -> bool:
        try:
            self._check_lock()
        except InputError:
            return False
        return _contents(path) in (self._contents, b"")

    def close(self) -> None:
        self._locks.close()
        self._path = None


def _contents(path: PathLike) -> bytes:
    return path_of(path).read_bytes() if start_of(path) else b""


def file_after(path: PathLike) -> Path:
    return new_file(path_of(path).parent, re.sub(r"-\d+$", "", path_of(path).stem))


def new_file(folder: Path, stem: str) -> Path:
    for number in itertools.count(1):
        path = folder / f"{stem}-{number}.json"
        try:
            path.touch(exist_ok=False)
        except FileExistsError:
            continue
        except OSError as error:
            raise InputError(f"cannot write {path}: {error.strerror}; use --save FILE") from None
        break
    return path
