"""`train`: update, and now and then measure and save, until the steps are spent."""

import contextlib
import importlib.util
import pkgutil
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from simcore.game import Plain
from simcore.inputs.errors import InputError, shown, whole_number
from simcore.inputs.files import PathLike, path_of
from simcore.play.threads import check_threads
from tablesim.agents.neural.agent import NetworkAgent
from tablesim.agents.registry import bare_names, bare_names_as
from tablesim.experiments.progress import progress_bar
from tablesim.experiments.training import curve as curves
from tablesim.experiments.training.curve import Point
from tablesim.experiments.training.folder import Folder, begun_with
from tablesim.experiments.training.measuring import win_rate
from tablesim.experiments.training.methods import MAX_STEPS
from tablesim.experiments.training.settings import FLAGGED_KNOBS, Settings
from tablesim.games import game_named

if TYPE_CHECKING:
    import torch

    from tablesim.experiments.training.trainer import Trainer

Log = Callable[[int, Mapping[str, float]], None]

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
    method: str | None = None,
    from_agent: Any = None,
    steps: int | None = None,
    seed: int = 0,
    against: Any = None,
    imitate: int | None = None,
    self_play: float | None = None,
    learning_rate: float | None = None,
    entropy: float | None = None,
    knobs: Mapping[str, float] | None = None,
    also: Sequence[Mapping[str, Any]] = (),
    device: str = "cpu",
    threads: int | None = 1,
    tensorboard: bool = False,
    progress: bool = False,
    **options: Any,
) -> Training:
    """Learn from `scripted` for `imitate` steps, and then by `method` for `steps`.

    The method is the game's best, or the one that made `from_agent`, which is then fine-tuned. A
    run that is found in the folder `out` goes on, by its own method. What is None takes its
    default, and other keywords are the game's options.
    """
    flagged = dict(zip(FLAGGED_KNOBS, (imitate, self_play, learning_rate, entropy), strict=True))
    path = path_of(out, "out")
    begun, earlier_names = begun_with(path)
    if method is None and from_agent is None and begun.get("game") == game_named(game).env_id:
        method = begun.get("method")
    with bare_names_as({**bare_names(), **earlier_names}):
        settings = Settings.of(
            game,
            options,
            also=also,
            seed=seed,
            against=against,
            method=method,
            from_agent=from_agent,
            knobs=_all_knobs(knobs, flagged),
        )
    steps = settings.method.steps if steps is None else steps
    steps = whole_number("steps", steps, 0 if settings.knobs.imitate else 1, MAX_STEPS)
    folder, threads = Folder(path, settings), check_threads(threads)
    if tensorboard and importlib.util.find_spec("tensorboard") is None:
        raise InputError("logging to TensorBoard needs it: pip install 'tablesim[train]'")
    is_ppo = settings.method.name == "ppo"  # the others give their threads to the games
    with _torch_on(device, threads if is_ppo else 1) as place:
        if place.type != "cpu" and not is_ppo:
            raise InputError(f"the method {settings.method.name} runs only on the cpu; use ppo")
        with folder.locked():
            trainer = pkgutil.resolve_name(settings.method.trainer)(settings, place, threads)
            curve = folder.resume(trainer)
            with _logging(folder, trainer.progress.total, tensorboard) as log:
                _run(trainer, steps, folder, curve, log, progress)
            folder.publish(trainer, curve)  # a run may have been killed between two files
            folder.draw(curve)
    return Training(folder.agent, curve, settings.command(trainer.progress.steps))


def _all_knobs(knobs: Any, flagged: Plain) -> Plain:
    if not isinstance(knobs, Mapping | None):
        raise InputError(f"knobs must be a dict of names and numbers, not {shown(knobs)}")
    given = {name: value for name, value in flagged.items() if value is not None}
    for name in given.keys() & (knobs or {}):
        raise InputError(f"{name} is given twice: by itself, and as a knob")
    return {**(knobs or {}), **given}


def _run(
    trainer: "Trainer[Any, Any]",
    steps: int,
    folder: Folder,
    curve: list[Point],
    log: Log,
    shows: bool,
) -> None:
    done, knobs = trainer.progress, trainer.settings.knobs
    saved_at, total = done.updates, knobs.imitate + steps
    with progress_bar(total, "steps", shows, done=done.total) as bar, folder.saving_on_interrupt():
        while trainer.is_imitating or done.steps < steps:
            phase = "imitation" if trainer.is_imitating else trainer.settings.method.name
            bar.set_description(phase, refresh=False)
            measured = trainer.update()
            log(done.total, measured)
            bar.update(min(done.total, total) - bar.n)
            is_last = not trainer.is_imitating and (phase == "imitation" or done.steps >= steps)
            if is_last or done.updates % knobs.save_every == 0 or done.updates in (4, 8, 16):
                curve.append(_point(trainer, phase, done.updates - saved_at, measured, folder))
                folder.save(trainer, curve)
                saved_at = done.updates
                log(done.total, {"win_rate": curve[-1]["win_rate"]})
                bar.set_postfix_str(f"wins {curve[-1]['win_rate']:.1%}")
            elif curve:
                folder.remember(trainer, curve)


def _point(
    trainer: "Trainer[Any, Any]",
    phase: str,
    updates: int,
    measured: dict[str, float],
    folder: Folder,
) -> Point:
    settings, done = trainer.settings, trainer.progress
    agent = NetworkAgent(trainer.checkpoint(), "the learner")
    wins = win_rate(agent, settings, settings.knobs.games * min(updates, _MOST_TEST_UPDATES))
    return Point(
        steps=done.total,
        phase=phase,
        games=done.updates * settings.knobs.games,
        cpu_seconds=folder.cpu_seconds,
        win_rate=round(wins.estimate, 4),
        low=round(wins.low, 4),
        high=round(wins.high, 4),
        entropy=round(measured["entropy"], 4) if "entropy" in measured else None,
        value_loss=round(measured["value_loss"], 4),
    )


@contextlib.contextmanager
def _logging(folder: Folder, step: int, to_tensorboard: bool) -> Iterator[Log]:
    """What an interrupted run logged after `step` is dropped."""
    if not to_tensorboard:
        yield lambda step, measured: None
        return
    from torch.utils.tensorboard import SummaryWriter

    writer: Any = SummaryWriter(folder.path / "tensorboard", purge_step=step + 1)

    def log(step: int, measured: Mapping[str, float]) -> None:
        for name, value in measured.items():
            writer.add_scalar(name, value, step)

    with writer:
        yield log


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
