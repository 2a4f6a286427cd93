"""A folder of results: its manifest says what it holds, and one process at a time writes it."""

import contextlib
import itertools
import json
import os
import platform
from collections.abc import Callable, Iterator, Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any

from simcore.game import Game, Plain
from simcore.inputs import formats
from simcore.inputs.errors import InputError, shown
from simcore.inputs.files import make_folder, path_of, read_json, write_text
from simcore.inputs.locks import locked
from tablesim import __version__
from tablesim.agents.registry import bare_names, bare_names_as, is_built_in
from tablesim.experiments.runs.store.forking import check_not_forked
from tablesim.games import default_agent

MANIFEST, RESULT, RUNS = "manifest.json", "result.json", "runs"
BARE_NAMES = "bare_names"
TRAINING = "training"  # in an exploit's folder, the run that trained its answer
RUN, STUDY = formats.RUN.name, formats.STUDY.name
ARENA, EXPLOIT = formats.ARENA.name, formats.EXPLOIT.name


def folder_path(given: object) -> Path:
    path = path_of(given, "a folder")
    check_not_forked()
    try:
        str(path.absolute()).encode()
    except UnicodeEncodeError:  # Polars could not read it
        raise InputError(f"the path of the folder {shown(str(path))} is not UTF-8") from None
    return path


def write_json(path: Path, data: Plain) -> None:
    write_text(path, json.dumps(data, indent=2) + "\n")


def keep_result(folder: Path, result: Plain, parts: Callable[[Plain], set[Any]]) -> None:
    """It replaces only a result whose `parts` it has too. Others stay, and it gets a number."""
    for number in itertools.count(1):
        path = folder / (RESULT if number == 1 else f"result-{number}.json")
        with contextlib.suppress(InputError, LookupError, TypeError):  # not ours, so it stays
            if not path.exists() or parts(read_json(path, "the result", 16)) <= parts(result):
                break
    write_json(path, result)


def read_manifest(folder: Path) -> Plain:
    path = folder / MANIFEST
    manifest = read_json(path, "the manifest", max_megabytes=16)
    if not isinstance(manifest, dict) or str(manifest.get("format")) not in formats.FOLDERS:
        raise InputError(f"{path} is not the manifest of a tablesim run, study, arena or exploit")
    format = formats.FOLDERS[manifest["format"]]
    try:
        manifest = format.upgraded(manifest, manifest.get("format_version"), path)
    except (LookupError, TypeError, AttributeError) as error:
        raise InputError(f"{path} is damaged") from error
    return manifest | {"format_version": format.version}


def begun_as(folder: Path | None) -> Plain:
    """The manifest of a folder that is to be written; empty if the folder is new."""
    has_one = folder is not None and os.path.exists(folder / MANIFEST)  # noqa: PTH110 - never raises
    return read_manifest(folder) if folder and has_one else {}


def agents_as_begun(manifest: Plain) -> contextlib.AbstractContextManager[None]:
    """In this context a bare name, such as `search`, means what it did when the folder began."""
    names = manifest.get(BARE_NAMES) if manifest else {}
    if not isinstance(names, dict) or not all(isinstance(name, str) for name in names.values()):
        raise InputError(f"{MANIFEST} is damaged: its {BARE_NAMES} is {shown(names)}")
    return bare_names_as(names)


def default_agent_in(manifest: Plain, game: Game) -> str:
    """Who plays where no agent is named: in a folder begun under another default, that one."""
    name = str(manifest.get("default_agent") or default_agent(game))
    if not is_built_in(name):  # a folder never chooses code to run
        raise InputError(f"{MANIFEST} is damaged: its default_agent is {shown(name)}")
    return name


def holding(
    folder: Path, check: Callable[[], object]
) -> contextlib.AbstractContextManager[Callable[[], None]]:
    """Make a folder and hold it against other processes. `check` raises if it is not ours."""
    try:
        check()
        make_folder(folder)
    except OSError as error:
        raise InputError(f"cannot write to the folder {folder}: {error.strerror}") from None
    return locked(folder)


@contextlib.contextmanager
def claiming(
    folder: Path, kind: str, identity: Plain, outputs: Sequence[str]
) -> Iterator[Callable[[], None]]:
    """Hold a folder that is new or has the same `identity`, in order to write `outputs`."""
    wanted = {"format": kind, "format_version": formats.FOLDERS[kind].version}
    wanted |= json.loads(json.dumps(identity))
    with holding(folder, lambda: _check(folder, wanted, outputs)) as check_lock:
        if not _check(folder, wanted, outputs):
            check_lock()
            write_json(
                folder / MANIFEST, wanted | {BARE_NAMES: bare_names(), "versions": _versions()}
            )
        yield check_lock


def _check(folder: Path, wanted: Plain, outputs: Sequence[str]) -> bool:
    """Whether the folder has a manifest. It is refused if it holds anything else than `wanted`."""
    if not (folder / MANIFEST).exists():
        for name in outputs:
            if (folder / name).exists():
                raise InputError(f"{folder} has {name} but no {MANIFEST}; choose another folder")
        return False
    stored = read_manifest(folder)
    what, kind = (each["format"].removeprefix("tablesim-") for each in (stored, wanted))
    if what != kind:
        raise InputError(
            f"{folder} holds a different {what}, made by another command; choose another folder"
        )
    for key, value in wanted.items():
        if difference := _difference(key, stored.get(key), value):
            raise InputError(
                f"{folder} holds a different {what} ({difference}); choose another folder"
            )
    return True


def _difference(name: str, stored: object, wanted: object) -> str | None:
    if stored == wanted:
        return None
    if isinstance(stored, dict) and isinstance(wanted, dict):
        for key in {**stored, **wanted}:
            if inner := _difference(f"{name}.{key}", stored.get(key), wanted.get(key)):
                return inner
        return None  # an option that a later release added, and that is not set
    if stored is None:
        return f"it was begun without {name} = {shown(wanted)}"
    if wanted is None:
        return f"it was begun with {name} = {shown(stored)}"
    return f"its {name} is {shown(stored)}, not {shown(wanted)}"


def _versions() -> dict[str, str]:
    libraries = {name: version(name) for name in ("numba", "numpy", "polars")}
    return {"tablesim": __version__, "python": platform.python_version(), **libraries}
