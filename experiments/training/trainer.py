"""One update: play, credit, learn. It imitates `scripted` first, and then it is masked PPO."""

import copy
import dataclasses
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import torch
from torch import Tensor

from simcore.game import Plain
from tablesim import __version__
from tablesim.agents.neural.checkpoint import Arrays, Checkpoint
from tablesim.agents.neural.network import Weights
from tablesim.agents.scripted.agent import ScriptedAgent
from tablesim.experiments.training.experience import Experience, play
from tablesim.experiments.training.model import ItemNetworkModule
from tablesim.experiments.training.opponents import tables_for
from tablesim.experiments.training.settings import Settings

MINIBATCH = 1024
CLIP = 0.2
MAX_GRADIENT = 1.0
IMITATION_MINIBATCH = 512
IMITATION_RATE = 3e-3
CRITIC_RATE = 1e-3
SMOOTHING = 0.05
"""Imitation spreads this chance over all legal actions, so that PPO has something to try."""
WARM_UP = 10  # updates
SLOWING = 5_000_000
"""Rates fall as 1 / sqrt(1 + steps / SLOWING), so that no update depends on the run's length."""
SETTLING = ((10_000_000, 17_000_000), (1.0, 0.25))
"""Between these steps, the rates and the entropy bonus also shrink by this factor."""
AVERAGING = 8
"""The agent is an average of the actors of about the last eighth of the updates."""
POOL_SIZE = 8
POOL_EVERY = 50  # updates
_ILLEGAL = -1e9


@dataclasses.dataclass
class Progress:
    imitation_updates: int = 0
    ppo_updates: int = 0
    imitated: int = 0
    steps: int = 0
    """PPO's. A step is one decision of the learner that has more than one legal action."""

    @property
    def updates(self) -> int:
        return self.imitation_updates + self.ppo_updates

    @property
    def total(self) -> int:
        return self.imitated + self.steps

    @property
    def settling(self) -> float:
        return float(np.interp(self.steps, *SETTLING))


class Trainer:
    def __init__(self, settings: Settings, device: torch.device) -> None:
        self.settings, self.device, self.progress = settings, device, Progress()
        recipe, actions = settings.recipe, settings.setup.game.encoding.num_actions
        with torch.random.fork_rng(devices=[]):
            torch.default_generator.manual_seed(settings.seed)
            self.actor, self.critic = (
                ItemNetworkModule(recipe, actions).to(device),
                ItemNetworkModule(recipe).to(device),
            )
        self.average = copy.deepcopy(self.actor)
        self.optimizer = torch.optim.Adam(
            [{"params": model.parameters()} for model in (self.actor, self.critic)],
            betas=(0.9, 0.99),
            fused=device.type in ("cpu", "cuda"),
        )
        self.pool: list[Weights] = []
        self.experience = Experience(recipe.games, len(self.actor.weights().columns), actions)
        self.teacher = ScriptedAgent().policy(settings.setup) if settings.imitate else None

    @property
    def is_imitating(self) -> bool:
        return self.progress.imitated < self.settings.imitate

    def update(self) -> dict[str, float]:
        """Returns the means of what was measured on the way."""
        settings, progress, is_imitating = self.settings, self.progress, self.is_imitating
        rng = np.random.default_rng([settings.seed, progress.updates])

        # Play whole games, some of them against one of the past selves.
        learner = self.actor.weights()
        if settings.self_play and not is_imitating and progress.ppo_updates % POOL_EVERY == 0:
            self.pool = [*self.pool, self.average.weights()][-POOL_SIZE:]
        play(
            tables_for(settings, progress.updates, has_pool=bool(self.pool)),
            settings.dealing_seed,
            first_game=progress.updates * settings.recipe.games,
            learner=learner,
            rival=settings.rival,
            frozen=[self.pool[rng.integers(len(self.pool))]] if self.pool else [],
            teacher=self.teacher if is_imitating else None,
            into=self.experience,
        )
        batch = self._credited()

        # Learn from each decision once: new games cost less than a second pass.
        self._set_rates()
        size = IMITATION_MINIBATCH if is_imitating else MINIBATCH
        actor_loss = self._imitation_loss if is_imitating else self._ppo_loss
        measured = [self._descend(part, actor_loss) for part in _shuffled(batch, size, rng)]

        if is_imitating:
            progress.imitation_updates += 1
            progress.imitated += len(self.experience)
        else:
            progress.ppo_updates += 1
            progress.steps += len(self.experience)
        self._average(weight=AVERAGING / (AVERAGING + progress.ppo_updates))
        return {key: float(np.mean([each[key] for each in measured])) for key in measured[0]}

    @torch.no_grad()
    def _credited(self) -> dict[str, Tensor]:
        """The games just played, with an advantage and a return for each decision."""
        played = self.experience
        batch = {
            name: torch.from_numpy(getattr(played, name)[: len(played)]).to(self.device)
            for name in ("inputs", "critic_inputs", "masks", "actions", "log_probs")
        }
        if self.progress.updates == 0:
            self.actor.calibrate(batch["inputs"])
            self.critic.calibrate(batch["critic_inputs"])
        pieces = torch.split(batch["critic_inputs"], 512)  # which fit the CPU's cache
        values = torch.cat([self.critic(piece) for piece in pieces])
        credit = played.advantages(values.cpu().numpy(), self.settings.recipe.gae_lambda)
        advantages = torch.from_numpy(credit).to(self.device)
        batch["returns"] = values + advantages
        batch["advantages"] = (advantages - advantages.mean()) / (float(credit.std()) + 1e-8)
        return batch

    def _set_rates(self) -> None:
        progress, (actor, critic) = self.progress, self.optimizer.param_groups
        if self.is_imitating:
            left = 1 - progress.imitated / self.settings.imitate
            actor["lr"], critic["lr"] = IMITATION_RATE * min(1, 3 * left), CRITIC_RATE
        else:
            slowing = (1 + progress.steps / SLOWING) ** -0.5 * progress.settling
            warmth = min(1, (1 + progress.ppo_updates) / WARM_UP)
            actor["lr"] = self.settings.learning_rate * slowing * warmth
            critic["lr"] = CRITIC_RATE * slowing

    def _descend(
        self, part: dict[str, Tensor], actor_loss: Callable[..., Tensor]
    ) -> dict[str, float]:
        scores = self.actor(part["inputs"]).masked_fill(~part["masks"], _ILLEGAL)
        log_probs = scores.log_softmax(1)
        taken = log_probs.gather(1, part["actions"][:, None])[:, 0]
        entropy = -(scores.softmax(1) * log_probs).sum(1).mean()
        value_loss = (self.critic(part["critic_inputs"]) - part["returns"]).square().mean()
        loss: Any = actor_loss(part, log_probs, taken, entropy) + value_loss
        self.optimizer.zero_grad()
        loss.backward()
        for model in (self.actor, self.critic):
            torch.nn.utils.clip_grad_norm_(model.parameters(), MAX_GRADIENT)
        self.optimizer.step()
        return {"entropy": entropy.item(), "value_loss": value_loss.item()}

    def _imitation_loss(
        self, part: dict[str, Tensor], log_probs: Tensor, taken: Tensor, entropy: Tensor
    ) -> Tensor:
        any_legal = (log_probs * part["masks"]).sum(1) / part["masks"].sum(1)
        return -torch.lerp(taken, any_legal, SMOOTHING).mean()

    def _ppo_loss(
        self, part: dict[str, Tensor], log_probs: Tensor, taken: Tensor, entropy: Tensor
    ) -> Tensor:
        ratio, advantages = (taken - part["log_probs"]).exp(), part["advantages"]
        gain = torch.minimum(ratio * advantages, ratio.clamp(1 - CLIP, 1 + CLIP) * advantages)
        return -gain.mean() - self.settings.entropy * self.progress.settling * entropy

    @torch.no_grad()
    def _average(self, weight: float) -> None:
        for mean, now in zip(self.average.parameters(), self.actor.parameters(), strict=True):
            mean.lerp_(now, weight)
        for kept, scaling in zip(self.average.buffers(), self.actor.buffers(), strict=True):
            kept.copy_(scaling)

    def checkpoint(self, cpu_seconds: float = 0) -> Checkpoint:
        game, done = self.settings.setup.game, self.progress
        training = {
            "command": self.settings.command(done.steps),
            "imitated": done.imitated,
            "steps": done.steps,
            "cpu_seconds": cpu_seconds,
            "versions": {"tablesim": __version__, "torch": torch.__version__},
        }
        return Checkpoint(game.id, 0, self.average.weights(), training)

    def state(self) -> tuple[Plain, Arrays]:
        """All that the next update depends on, without a pickle."""
        groups: dict[str, Any] = {name: model.state_dict() for name, model in self._models()}
        groups |= {f"adam{i}": part for i, part in self.optimizer.state_dict()["state"].items()}
        groups |= {f"pool{i}": vars(weights) for i, weights in enumerate(self.pool)}
        return vars(self.progress), {
            f"{group}:{name}": torch.as_tensor(value).cpu().numpy()
            for group, parts in groups.items()
            for name, value in parts.items()
        }

    def restore(self, progress: Plain, arrays: Arrays) -> None:
        groups: dict[str, dict[str, Any]] = {}
        for key, array in arrays.items():
            group, _, name = key.partition(":")
            is_pool = group.startswith("pool")
            groups.setdefault(group, {})[name] = array if is_pool else torch.tensor(array)
        for name, model in self._models():
            model.load_state_dict(groups[name])
        adam = {int(key[4:]): part for key, part in groups.items() if key.startswith("adam")}
        self.optimizer.load_state_dict(self.optimizer.state_dict() | {"state": adam})
        self.pool = [Weights(**part) for key, part in groups.items() if key.startswith("pool")]
        self.progress = Progress(**progress)

    def _models(self) -> list[tuple[str, ItemNetworkModule]]:
        return [("actor", self.actor), ("critic", self.critic), ("average", self.average)]


def _shuffled(
    batch: dict[str, Tensor], size: int, rng: np.random.Generator
) -> Iterator[dict[str, Tensor]]:
    order = torch.from_numpy(rng.permutation(len(batch["actions"]))).to(batch["actions"].device)
    for rows in order.tensor_split(-(-len(order) // size)):
        yield {name: column.index_select(0, rows) for name, column in batch.items()}
