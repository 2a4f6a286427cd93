"""A run's folder. `state.npz` is the record; the other files are written from it."""

import contextlib
import copy
import os
import time
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from simcore.game import Plain
from simcore.inputs.errors import InputError, shown
from simcore.inputs.formats import TRAINING_STATE
from tablesim.agents.neural.agent import AGENT_FILE
from tablesim.agents.neural.archive import Archive, read_archive, write_archive
from tablesim.experiments.runs.store import folders
from tablesim.experiments.training import state
from tablesim.experiments.training.curve import Point, write_picture, write_table
from tablesim.experiments.training.settings import Settings

if TYPE_CHECKING:
    from tablesim.experiments.training.trainer import Trainer


STATE_FILE = "state.npz"


def begun_with(path: Path) -> tuple[Plain, Mapping[str, str]]:
    """The settings of the run in a folder, and what `neural` and the like meant when it began."""
    if not os.path.isfile(path / STATE_FILE):  # noqa: PTH113 - never raises
        return {}, {}
    about = read_archive(path / STATE_FILE, TRAINING_STATE).about
    settings, names = about.get("settings"), about.get("bare_names")
    if not isinstance(settings, dict) or not isinstance(names, dict):
        raise InputError(f"{path / STATE_FILE} is damaged; give another folder")
    return settings, {name: str(meant) for name, meant in names.items()}


class Folder:
    def __init__(self, path: Path, settings: Settings) -> None:
        self.path, self.settings = path, settings
        self.agent, self.state = path / AGENT_FILE, path / STATE_FILE
        self.table, self.picture = path / "curve.csv", path / "curve.png"
        self._unsaved: Archive | None = None
        self._check_lock: Callable[[], object] = int
        self._began = time.process_time()

    @property
    def cpu_seconds(self) -> float:
        """Of the whole run, with its earlier parts."""
        return round(time.process_time() - self._began, 1)

    @contextlib.contextmanager
    def locked(self) -> Iterator[None]:
        with folders.holding(self.path, self._check_nothing_is_lost) as self._check_lock:
            yield

    def _check_nothing_is_lost(self) -> None:
        for output in (self.agent, self.table, self.picture):
            if output.exists() and not self.state.exists():
                raise InputError(
                    f"{output} would be lost, and there is no {self.state.name} to resume "
                    "from; give another folder"
                )

    def resume(self, trainer: "Trainer[Any, Any]") -> list[Point]:
        """Bring the trainer to the last checkpoint, if there is one. Returns the curve so far."""
        self._began = time.process_time()
        if not self.state.exists():
            return []
        stored = read_archive(self.state, TRAINING_STATE)
        try:
            for key, value in self.settings.plain().items():
                _check_same(self.path, key, stored.about["settings"][key], value)
            progress, curve, earlier = state.checked(stored)
            self._began -= earlier
            trainer.restore(progress, state.grouped(stored.arrays))
            return curve
        except InputError:
            raise
        except (LookupError, TypeError, ValueError, RuntimeError) as error:
            raise InputError(f"{self.state} is damaged; give another folder") from error

    def remember(self, trainer: "Trainer[Any, Any]", curve: list[Point]) -> None:
        """Copy the state between two updates, since Ctrl-C may come in the middle of the next."""
        progress, arrays = trainer.state()
        about: Plain = {"settings": self.settings.plain(), "bare_names": self.settings.bare_names}
        about |= {"progress": progress, "curve": curve, "cpu_seconds": self.cpu_seconds}
        self._unsaved = copy.deepcopy(Archive(about, arrays))

    @contextlib.contextmanager
    def saving_on_interrupt(self) -> Iterator[None]:
        try:
            yield
        except KeyboardInterrupt:
            self._write_state()
            raise

    def _write_state(self) -> None:
        if self._unsaved:
            self._check_lock()
            write_archive(self.state, TRAINING_STATE, *self._unsaved)
        self._unsaved = None

    def save(self, trainer: "Trainer[Any, Any]", curve: list[Point]) -> None:
        self.remember(trainer, curve)
        self._write_state()
        self.publish(trainer, curve)

    def publish(self, trainer: "Trainer[Any, Any]", curve: list[Point]) -> None:
        trainer.checkpoint(curve[-1]["cpu_seconds"]).save(self.agent)
        write_table(self.table, curve)

    def draw(self, curve: list[Point]) -> None:
        label = f"seed {self.settings.seed}, against {self.settings.rival.name}"
        write_picture(self.picture, curve, label.replace("$", r"\$"))


def _check_same(path: Path, key: str, stored: object, given: object) -> None:
    if isinstance(stored, dict) and isinstance(given, dict):
        for name in given.keys() & stored.keys():
            _check_same(path, name, stored[name], given[name])
    if stored != given:
        raise InputError(
            f"{path} holds a run with {key}={shown(stored)}, not {shown(given)}; "
            "resume it with its own settings, or give another folder"
        )
