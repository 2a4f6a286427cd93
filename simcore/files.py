"""Reading what people save, and writing so that a failure loses nothing."""

import codecs
import contextlib
import json
import os
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from simcore.errors import InputError, shown

PathLike = str | os.PathLike[str]


def read_text(path: PathLike, what: str, max_megabytes: int) -> str:
    """UTF-8, with or without a byte order mark, or UTF-16 with one."""
    try:
        with Path(path).open("rb") as file:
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
        return json.loads(text, object_pairs_hook=_without_repeats)
    except InputError as error:
        raise InputError(f"{what} {path}: {error}") from None
    except (ValueError, RecursionError) as error:
        raise InputError(f"{what} {path} is cut off or is not JSON: {error}") from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(table := dict(pairs)) < len(pairs):
        raise InputError(
            f"the key {shown(Counter(key for key, _ in pairs).most_common(1)[0][0])} is given twice"
        )
    return table


@contextlib.contextmanager
def replacing(path: PathLike) -> Iterator[Path]:
    """Yield a draft to write. It replaces `path` only once it is whole and on the disk."""
    target = Path(path)
    draft = target.parent / f".{target.name}.{os.getpid()}.tmp"
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        yield draft
        with draft.open("rb+") as file:
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror or error}") from None
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def write_text(path: PathLike, text: str) -> None:
    with replacing(path) as draft:
        draft.write_text(text, encoding="utf-8", errors="backslashreplace", newline="\n")
