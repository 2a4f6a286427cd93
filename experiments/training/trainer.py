"""What the trainers share: progress, the optimiser, the averaged agent and the saved state."""

import copy
import dataclasses
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from typing import Any, Generic, TypeVar, cast

import numpy as np
import numpy.typing as npt
import torch
from torch import nn

from simcore.game import Plain
from tablesim import __version__
from tablesim.agents.neural.archive import Arrays
from tablesim.agents.neural.checkpoint import Checkpoint
from tablesim.experiments.training.methods import Knobs
from tablesim.experiments.training.settings import Settings

Measured = dict[str, float]
"""What an update reports. The curve keeps `entropy` and `value_loss`, and TensorBoard gets all."""


@dataclasses.dataclass
class Progress:
    imitation_updates: int = 0
    learning_updates: int = 0
    imitated: int = 0
    steps: int = 0
    """Those after the imitation."""

    @property
    def updates(self) -> int:
        return self.imitation_updates + self.learning_updates

    @property
    def total(self) -> int:
        return self.imitated + self.steps


class Trainable(nn.Module, ABC):
    """An agent's network in PyTorch."""

    @abstractmethod
    def export(self) -> Checkpoint:
        """As it is now, for compiled code to play."""

    @abstractmethod
    def load(self, checkpoint: Checkpoint) -> None: ...


K = TypeVar("K", bound=Knobs)
N = TypeVar("N", bound=Trainable)


class Trainer(ABC, Generic[K, N]):
    """No update depends on the run's length or its threads, so a run can be resumed or extended."""

    def __init__(self, settings: Settings, device: torch.device, threads: int) -> None:
        self.settings, self.knobs = settings, cast(K, settings.knobs)
        self.device, self.threads, self.progress = device, threads, Progress()
        with torch.random.fork_rng(devices=[]):
            torch.default_generator.manual_seed(settings.seed)
            self.actor, self.helpers = self.make_networks()
        if settings.start:
            self.actor.load(settings.start.checkpoint)
        learners: list[nn.Module] = [self.actor, *self.helpers.values()]
        for network in learners:
            network.to(device)
        self.average = copy.deepcopy(self.actor)
        self.optimizer = torch.optim.Adam(
            [{"params": network.parameters()} for network in learners],
            betas=(0.9, 0.99),
            fused=device.type in ("cpu", "cuda"),
        )

    @abstractmethod
    def make_networks(self) -> tuple[N, Mapping[str, nn.Module]]:
        """The one that becomes the agent, and by name any that only help to train it."""

    @abstractmethod
    def play_and_learn(self, rng: np.random.Generator) -> tuple[int, list[Measured]]:
        """One update. Returns its steps, and what each minibatch measured."""

    @property
    def is_imitating(self) -> bool:
        return self.progress.imitated < self.knobs.imitate

    @property
    def slowing(self) -> float:
        return float((1 + self.progress.steps / self.knobs.slowing) ** -0.5)

    def update(self) -> Measured:
        progress, was_imitating = self.progress, self.is_imitating
        rng = np.random.default_rng([self.settings.seed, progress.updates])
        steps, measured = self.play_and_learn(rng)
        if was_imitating:
            progress.imitation_updates += 1
            progress.imitated += steps
        else:
            progress.learning_updates += 1
            progress.steps += steps
        self._average(self.knobs.averaging / (self.knobs.averaging + progress.learning_updates))
        keys = dict.fromkeys(key for each in measured for key in each)
        return {
            key: float(np.mean([each[key] for each in measured if key in each])) for key in keys
        }

    @torch.no_grad()
    def _average(self, weight: float) -> None:
        for mean, now in zip(self.average.parameters(), self.actor.parameters(), strict=True):
            mean.lerp_(now, weight)
        for kept, scaling in zip(self.average.buffers(), self.actor.buffers(), strict=True):
            kept.copy_(scaling)

    def checkpoint(self, cpu_seconds: float = 0) -> Checkpoint:
        exported, done, start = self.average.export(), self.progress, self.settings.start
        training = {
            "command": self.settings.command(done.steps),
            "imitated": done.imitated,
            "steps": done.steps,
            "games": done.updates * self.knobs.games,
            "cpu_seconds": cpu_seconds,
            "versions": {"tablesim": __version__, "torch": torch.__version__},
        } | ({"from": start.checkpoint.about.training} if start else {})
        return Checkpoint(dataclasses.replace(exported.about, training=training), exported.arrays)

    def state(self) -> tuple[Plain, Arrays]:
        """All that the next update depends on, without a pickle."""
        return vars(self.progress), {
            f"{group}:{name}": torch.as_tensor(value).cpu().numpy()
            for group, parts in self.groups().items()
            for name, value in parts.items()
        }

    def groups(self) -> dict[str, Mapping[str, Any]]:
        adam = self.optimizer.state_dict()["state"]
        groups: dict[str, Mapping[str, Any]] = {
            f"adam{index}": part for index, part in adam.items()
        }
        return groups | {name: network.state_dict() for name, network in self._networks().items()}

    def restore(self, progress: Plain, groups: Mapping[str, Arrays]) -> None:
        tensors = {
            group: {name: torch.tensor(array) for name, array in arrays.items()}
            for group, arrays in groups.items()
        }
        for name, network in self._networks().items():
            network.load_state_dict(tensors[name])
        adam = {int(key[4:]): part for key, part in tensors.items() if key.startswith("adam")}
        _check_moments(
            adam, [each for group in self.optimizer.param_groups for each in group["params"]]
        )
        self.optimizer.load_state_dict(self.optimizer.state_dict() | {"state": adam})
        self.progress = Progress(**progress)

    def _networks(self) -> dict[str, nn.Module]:
        return {"actor": self.actor, **self.helpers, "average": self.average}


def _check_moments(adam: Mapping[int, Mapping[str, torch.Tensor]], parameters: list[Any]) -> None:
    """PyTorch loads them unchecked, and its fused Adam trusts their sizes."""
    for index, moments in adam.items():
        shape = parameters[index].shape
        shapes = {name: moment.shape for name, moment in moments.items()}
        if shapes != {"step": (), "exp_avg": shape, "exp_avg_sq": shape}:
            raise ValueError(f"the optimiser's moments do not fit parameter {index}")


def minibatches(
    rows: npt.NDArray[np.int64], count: int, rng: np.random.Generator
) -> Iterator[npt.NDArray[np.int64]]:
    """The rows, shuffled, in `count` parts."""
    yield from np.array_split(rng.permutation(rows), count)
