"""The replies of an unfinished run: a line for each, and a file for each call of the command."""

import contextlib
import json
import threading
from collections.abc import Callable, Iterator
from pathlib import Path

from simcore.inputs.errors import InputError
from tablesim.agents.replies import Paid

FOLDER = "replies"
_appending = threading.Lock()


def append(run: Path, topic: str, replies: list[Paid]) -> None:
    path = run / FOLDER / f"{topic}.jsonl"
    try:
        path.parent.mkdir(exist_ok=True)
        with _appending, path.open("a", encoding="ascii") as file:
            file.writelines(f"{json.dumps(paid)}\n" for paid in replies)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None


def read(run: Path, on_cluster: Callable[[str], list[Paid]] | None = None) -> Iterator[Paid]:
    """`on_cluster` gives those of a topic that a scheduler still has."""
    for path in sorted(run.glob(f"{FOLDER}/*.jsonl")):
        with path.open("rb") as file:
            for line in file:
                with contextlib.suppress(ValueError, TypeError):  # cut off by a crash
                    number, key, reply = json.loads(line)
                    yield number, key, reply
        yield from on_cluster(path.stem) if on_cluster else ()


def remove(run: Path) -> None:
    with contextlib.suppress(OSError):
        for path in run.glob(f"{FOLDER}/*.jsonl"):
            path.unlink()
        (run / FOLDER).rmdir()
