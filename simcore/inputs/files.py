"""Reading what people save, and writing so that a failure loses nothing."""

import codecs
import contextlib
import errno
import json
import os
import shutil
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from simcore.inputs.errors import InputError, shown

PathLike = str | os.PathLike[str]
_MARK_WITHIN = 400  # bytes from a file's start


def path_of(given: object, what: str = "a file") -> Path:
    if isinstance(given, str | os.PathLike) and os.fspath(given) and "\0" not in str(given):
        return Path(os.path.expanduser(given))  # noqa: PTH111 - never raises
    raise InputError(f"{what} must be given as a path, not {shown(given)}")


def read_text(path: PathLike, what: str, max_megabytes: int) -> str:
    """UTF-8, with or without a byte order mark, or UTF-16 with one."""
    try:
        with path_of(path).open("rb") as file:
            data = file.read(max_megabytes * 2**20 + 1)
        if len(data) > max_megabytes * 2**20:
            raise InputError(f"{what} {path} is larger than the limit of {max_megabytes} MB")
        is_wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        return (
            data.decode("utf-16" if is_wide else "utf-8-sig")
            .replace("\r\n", "\n")
            .replace("\r", "\n")
        )
    except OSError as error:
        raise InputError(f"cannot read {what} {path}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise InputError(f"{what} {path} is not UTF-8 text; save it as UTF-8") from None


def read_json(path: PathLike, what: str, max_megabytes: int) -> Any:
    text = read_text(path, what, max_megabytes)
    try:
        return json.loads(text, object_pairs_hook=without_repeats)
    except InputError as error:
        raise InputError(f"{what} {path}: {error}") from None
    except json.JSONDecodeError as error:
        rest = text[error.pos :][:20]
        raise InputError(
            f"{what} {path} is cut off or is not JSON: {error}, at {shown(rest)}; "
            "JSON allows no comment, no code fence and no comma after a last item"
        ) from None
    except (ValueError, RecursionError) as error:
        raise InputError(f"{what} {path} is cut off or is not JSON: {error}") from None


def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(table := dict(pairs)) < len(pairs):
        raise InputError(
            f"the key {shown(Counter(key for key, _ in pairs).most_common(1)[0][0])} is given twice"
        )
    return table


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except (FileExistsError, NotADirectoryError):
        blocker = next(path for path in (folder, *folder.parents) if os.path.lexists(path))
        raise OSError(errno.ENOTDIR, f"{blocker} is a file, not a folder") from None


def file_to_write(path: PathLike) -> Path:
    given = path_of(path)
    with contextlib.suppress(OSError):  # writing it will name the cause
        if os.fspath(path).endswith(os.sep) or (given.exists() and not given.is_file()):
            raise InputError(f"cannot write {path}: it is a folder, a pipe or a device")
    return given


@contextlib.contextmanager
def replacing(path: PathLike) -> Iterator[Path]:
    """Yield a draft to write. It replaces `path` only once it is whole and on the disk."""
    given = file_to_write(path)
    target = Path(os.path.realpath(given))  # a link stays a link
    draft = target.parent / f".{target.name}.{os.getpid()}.tmp"
    try:
        make_folder(given.parent)
        yield draft
        with draft.open("rb+") as file:
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror or error}") from None
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def write_text(path: PathLike, text: str) -> None:
    with replacing(path) as draft:
        draft.write_text(text, encoding="utf-8", errors="backslashreplace", newline="\n")


def start_of(path: PathLike) -> bytes:
    """What a file begins with; nothing if there is no such file."""
    with contextlib.suppress(OSError):
        if (given := path_of(path)).is_file():
            with given.open("rb") as file:
                return file.read(_MARK_WITHIN)
    return b""


def check_replaceable(path: PathLike, what: str, mark: str) -> None:
    """A slip in a file's name must cost nothing but an older file of our own kind."""
    if (start := start_of(path)) and mark.encode() not in start:
        raise InputError(f"{path} exists and is not {what}; name another file")
