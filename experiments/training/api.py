"""`train`: update, and now and then measure and save, until the steps are spent."""

import contextlib
import importlib.util
import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from simcore.inputs.errors import InputError, shown, whole_number
from simcore.inputs.files import PathLike, path_of
from simcore.play.threads import check_threads
from tablesim.agents.neural.agent import NetworkAgent
from tablesim.experiments.progress import progress_bar
from tablesim.experiments.training import curve as curves
from tablesim.experiments.training.curve import Point
from tablesim.experiments.training.folder import Folder
from tablesim.experiments.training.opponents import win_rate
from tablesim.experiments.training.settings import MAX_STEPS, Settings

if TYPE_CHECKING:
    import torch

    from tablesim.experiments.training.trainer import Trainer

SAVE_EVERY = 32  # updates
_MOST_TEST_UPDATES = 4  # a test has as many games as this many updates


@dataclass(frozen=True)
class Training:
    agent: Path
    """The checkpoint, which is an agent wherever one is asked for."""
    curve: list[Point]
    command: str
    """One that makes this agent."""

    def plot(self, axes: Any, label: str = "learner") -> None:
        """Draw the learning curve on Matplotlib axes."""
        curves.plot(axes, {label: self.curve})


def train(
    game: str,
    *,
    out: PathLike,
    steps: int | None = None,
    seed: int = 0,
    against: Any = None,
    imitate: int | None = None,
    self_play: float | None = None,
    learning_rate: float | None = None,
    entropy: float | None = None,
    also: Sequence[Mapping[str, Any]] = (),
    device: str = "cpu",
    threads: int = 1,
    progress: bool = False,
    **options: Any,
) -> Training:
    """Imitate `scripted` for `imitate` steps, then run masked PPO for `steps`.

    A run that is found in the folder `out` goes on. What is None takes the game's default, and
    other keywords are the game's options.
    """
    settings = Settings.of(
        game,
        options,
        also,
        seed,
        against,
        imitate=imitate,
        self_play=self_play,
        learning_rate=learning_rate,
        entropy=entropy,
    )
    steps = settings.recipe.steps if steps is None else steps
    steps = whole_number("steps", steps, 0 if settings.imitate else 1, MAX_STEPS)
    folder = Folder(path_of(out, "out"), settings)
    with _torch_on(device, check_threads(threads)) as place, folder.locked():
        from tablesim.experiments.training.trainer import Trainer

        trainer = Trainer(settings, place)
        curve = folder.resume(trainer)
        _run(trainer, steps, folder, curve, progress)
        folder.publish(trainer, curve)  # a run may have been killed between two files
        folder.draw(curve)
    return Training(folder.agent, curve, settings.command(trainer.progress.steps))


def _run(trainer: "Trainer", steps: int, folder: Folder, curve: list[Point], shows: bool) -> None:
    done, total = trainer.progress, trainer.settings.imitate + steps
    began = time.process_time() - (curve[-1]["cpu_seconds"] if curve else 0)
    saved_at = done.updates
    with progress_bar(total, "steps", shows, done=done.total) as bar:
        while trainer.is_imitating or done.steps < steps:
            phase = "imitation" if trainer.is_imitating else "ppo"
            bar.set_description(phase, refresh=False)
            measured = trainer.update()
            bar.update(min(done.total, total) - bar.n)
            is_last = not trainer.is_imitating and (phase == "imitation" or done.steps >= steps)
            if is_last or done.updates % SAVE_EVERY == 0 or done.updates in (4, 8, 16):
                curve.append(_point(trainer, phase, done.updates - saved_at, measured, began))
                folder.save(trainer, curve)
                saved_at = done.updates
                bar.set_postfix_str(f"wins {curve[-1]['win_rate']:.1%}")


def _point(
    trainer: "Trainer", phase: str, updates: int, measured: dict[str, float], began: float
) -> Point:
    settings, done = trainer.settings, trainer.progress
    agent = NetworkAgent(trainer.checkpoint(), "the learner")
    wins = win_rate(agent, settings, settings.recipe.games * min(updates, _MOST_TEST_UPDATES))
    return Point(
        steps=done.total,
        phase=phase,
        games=done.updates * settings.recipe.games,
        cpu_seconds=round(time.process_time() - began, 1),
        win_rate=round(wins.estimate, 4),
        low=round(wins.low, 4),
        high=round(wins.high, 4),
        entropy=round(measured["entropy"], 4),
        value_loss=round(measured["value_loss"], 4),
    )


@contextlib.contextmanager
def _torch_on(name: str, threads: int) -> Iterator["torch.device"]:
    if importlib.util.find_spec("torch") is None:
        raise InputError("training needs PyTorch: pip install 'tablesim[train]'")
    import torch

    try:
        device = torch.device(name)
        torch.zeros(1, device=device).item()
    except Exception as error:  # each backend has its own
        raise InputError(
            f"PyTorch cannot use the device {shown(name)} here; try cpu, cuda, cuda:1 or mps"
        ) from error
    before = torch.get_num_threads()
    torch.set_num_threads(threads)
    try:
        yield device
    finally:
        torch.set_num_threads(before)
