"""Masked PPO (arXiv 1707.06347), after imitating the script.

A step is one decision of the learner that has more than one legal action.
"""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from simcore.game import Plain
from simcore.inputs.errors import InputError
from tablesim.agents.neural.archive import Arrays
from tablesim.agents.neural.checkpoint import Checkpoint
from tablesim.agents.neural.item_network import network_of
from tablesim.agents.scripted.agent import ScriptedAgent
from tablesim.experiments.training.methods import PpoKnobs
from tablesim.experiments.training.ppo.experience import Experience, play
from tablesim.experiments.training.ppo.model import ItemNetworkModule
from tablesim.experiments.training.ppo.opponents import tables_for
from tablesim.experiments.training.settings import Settings
from tablesim.experiments.training.trainer import Measured, Trainer, minibatches

_ILLEGAL = -1e9


class PpoTrainer(Trainer[PpoKnobs, ItemNetworkModule]):
    def __init__(self, settings: Settings, device: torch.device, threads: int) -> None:
        super().__init__(settings, device, threads)
        self.pool: list[Checkpoint] = []
        inputs = len(self.actor.recipe.columns)
        self.experience = Experience(self.knobs.games, inputs, self.actor.actions)
        self.teacher = ScriptedAgent().policy(settings.setup) if self.knobs.imitate else None

    def make_networks(self) -> tuple[ItemNetworkModule, dict[str, nn.Module]]:
        game, knobs = self.settings.setup.game, self.knobs
        actor = ItemNetworkModule(game, knobs.hidden, knobs.code, game.encoding.num_actions)
        self.critic = ItemNetworkModule(game, knobs.critic_hidden, knobs.critic_code)
        return actor, {"critic": self.critic}

    @property
    def settling(self) -> float:
        knobs = self.knobs
        span = knobs.settle_from, knobs.settle_from + knobs.settle_over
        return float(np.interp(self.progress.steps, span, (1.0, knobs.settle_to)))

    def play_and_learn(self, rng: np.random.Generator) -> tuple[int, list[Measured]]:
        settings, knobs, is_imitating = self.settings, self.knobs, self.is_imitating

        # Play whole games, some of them against one of the past selves.
        joins_pool = self.progress.learning_updates % knobs.pool_every == 0
        if knobs.self_play and not is_imitating and joins_pool:
            self.pool = [*self.pool, self.average.export()][-knobs.pool_size :]
        play(
            tables_for(settings, self.progress.updates, has_pool=bool(self.pool)),
            settings.dealing_seed,
            first_game=self.progress.updates * knobs.games,
            learner=self.actor.export(),
            rival=settings.rival,
            frozen=[self.pool[rng.integers(len(self.pool))]] if self.pool else [],
            teacher=self.teacher if is_imitating else None,
            into=self.experience,
        )
        if not len(self.experience):
            raise InputError(
                "the learner had no decision in the games of an update; "
                "raise the knob games, or max_decisions"
            )
        batch = self._credited()

        # Learn from each decision once: new games cost less than a second pass.
        self._set_rates()
        size = knobs.imitation_minibatch if is_imitating else knobs.minibatch
        actor_loss = self._imitation_loss if is_imitating else self._ppo_loss
        measured = [self._descend(part, actor_loss) for part in _shuffled(batch, size, rng)]
        return len(self.experience), measured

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
            if self.settings.start:  # the same function, on the new scales
                self.actor.load(self.settings.start.checkpoint)
                self.average.load_state_dict(self.actor.state_dict())
        pieces = torch.split(batch["critic_inputs"], 512)  # which fit the CPU's cache
        values = torch.cat([self.critic(piece) for piece in pieces])
        credit = played.advantages(values.cpu().numpy(), self.knobs.gae_lambda)
        advantages = torch.from_numpy(credit).to(self.device)
        batch["returns"] = values + advantages
        batch["advantages"] = (advantages - advantages.mean()) / (float(credit.std()) + 1e-8)
        return batch

    def _set_rates(self) -> None:
        knobs, progress, (actor, critic) = self.knobs, self.progress, self.optimizer.param_groups
        if self.is_imitating:
            left = 1 - progress.imitated / knobs.imitate
            actor["lr"], critic["lr"] = knobs.imitation_rate * min(1, 3 * left), knobs.critic_rate
        else:
            slowing = self.slowing * self.settling
            warmth = min(1, (1 + progress.learning_updates) / knobs.warm_up)
            actor["lr"] = knobs.learning_rate * slowing * warmth
            critic["lr"] = knobs.critic_rate * slowing

    def _descend(self, part: dict[str, Tensor], actor_loss: Callable[..., Tensor]) -> Measured:
        scores = self.actor(part["inputs"]).masked_fill(~part["masks"], _ILLEGAL)
        log_probs = scores.log_softmax(1)
        taken = log_probs.gather(1, part["actions"][:, None])[:, 0]
        entropy = -(scores.softmax(1) * log_probs).sum(1).mean()
        value_loss = (self.critic(part["critic_inputs"]) - part["returns"]).square().mean()
        loss: Any = actor_loss(part, log_probs, taken, entropy) + value_loss
        self.optimizer.zero_grad()
        loss.backward()
        for model in (self.actor, self.critic):
            torch.nn.utils.clip_grad_norm_(model.parameters(), self.knobs.max_gradient)
        self.optimizer.step()
        return {"entropy": entropy.item(), "value_loss": value_loss.item()}

    def _imitation_loss(
        self, part: dict[str, Tensor], log_probs: Tensor, taken: Tensor, entropy: Tensor
    ) -> Tensor:
        any_legal = (log_probs * part["masks"]).sum(1) / part["masks"].sum(1)
        return -torch.lerp(taken, any_legal, self.knobs.smoothing).mean()

    def _ppo_loss(
        self, part: dict[str, Tensor], log_probs: Tensor, taken: Tensor, entropy: Tensor
    ) -> Tensor:
        ratio, advantages = (taken - part["log_probs"]).exp(), part["advantages"]
        clipped = ratio.clamp(1 - self.knobs.clip, 1 + self.knobs.clip)
        gain = torch.minimum(ratio * advantages, clipped * advantages)
        return -gain.mean() - self.knobs.entropy * self.settling * entropy

    def groups(self) -> dict[str, Mapping[str, Any]]:
        return super().groups() | {f"pool{i}": past.arrays for i, past in enumerate(self.pool)}

    def restore(self, progress: Plain, groups: Mapping[str, Arrays]) -> None:
        super().restore(progress, groups)
        pasts = [arrays for group, arrays in groups.items() if group.startswith("pool")]
        self.pool = [Checkpoint(self.actor.about, arrays) for arrays in pasts]
        for past in self.pool:
            network_of(past, self.settings.setup.game)


def _shuffled(
    batch: dict[str, Tensor], size: int, rng: np.random.Generator
) -> Iterator[dict[str, Tensor]]:
    steps, device = len(batch["actions"]), batch["actions"].device
    for part in minibatches(np.arange(steps), -(-steps // size), rng):
        rows = torch.from_numpy(part).to(device)
        yield {name: column.index_select(0, rows) for name, column in batch.items()}
