"""Policy iteration: the policy learns from playouts of its own, which end in its own value network.

One decision moves a game of seven so little that the result of the action taken is mostly noise.
So the gradient is taken over all actions at once. With its entropy bonus and small steps, this is
near to magnetic mirror descent (arXiv 2206.05825). A step is one decision that is learned from.
"""

import numpy as np
import torch
from torch import Tensor, nn

from bangsim.content.characters import Role
from simcore.inputs.errors import InputError
from simcore.native import NOBODY, at
from simcore.state import MAX_SEATS
from tablesim.agents.bang.neural import evaluator_of
from tablesim.agents.bang.neural.model import BangModel
from tablesim.agents.neural import evaluator
from tablesim.agents.search.playout import playouts_by
from tablesim.experiments.bang.policy_iteration import games
from tablesim.experiments.bang.policy_iteration.model import Minibatch, Outputs, PolicyAndValue
from tablesim.experiments.bang.training import PolicyIterationKnobs
from tablesim.experiments.training.self_play import Rows, SelfPlay
from tablesim.experiments.training.settings import Settings
from tablesim.experiments.training.trainer import Measured, Trainer, minibatches

_SMOOTHING = 0.15  # imitation spreads this chance over all legal actions, so that they are tried
_IMITATION_WEIGHT = 0.05  # makes its gradient about as large as that of the advantages
_ODDS_COLUMN = np.zeros(NOBODY + 1, np.int64)  # by role; Zeon's log-odds are a column of zeros
_ODDS_COLUMN[[Role.FEDERATION, Role.CIMA]] = 1, 2


class PolicyIterationTrainer(Trainer[PolicyIterationKnobs, PolicyAndValue]):
    self_play: type[SelfPlay] = SelfPlay

    def __init__(self, settings: Settings, device: torch.device, threads: int) -> None:
        super().__init__(settings, device, threads)
        self.games = self.self_play(settings, self.knobs, threads, games.play, games.Sample)

    def make_networks(self) -> tuple[PolicyAndValue, dict[str, nn.Module]]:
        return PolicyAndValue(
            self.settings.method.architecture, self.knobs.hidden, self.knobs.code
        ), {}

    def share_judged(self) -> float:
        return 1.0

    def play_and_learn(self, rng: np.random.Generator) -> tuple[int, list[Measured]]:
        knobs = self.knobs

        # Play whole games. They label decisions with advantages, and turns with λ-returns.
        judge = evaluator_of(self.actor.export())
        playouts = playouts_by(judge, self.settings.setup.game, knobs.horizon)
        playouts.act, playouts.value = games.act_in_playout.address, games.value_in_playout.address
        learner = games.Learner(
            model=at(BangModel, judge.model),
            evaluator=judge,
            act=evaluator.act.address,
            playouts=playouts,
            judged=self.share_judged(),
            trials=knobs.trials,
            entropy=knobs.entropy,
            td_lambda=knobs.td_lambda,
            is_imitating=self.is_imitating,
        )
        rows = self.games.play(self.progress.updates, learner, rng, knobs.company)
        if not len(rows):
            raise InputError(
                "every game of an update was cut off, and such a game teaches nothing; "
                "raise max_decisions, or the knob games"
            )
        steps = int(np.sum(~self.games.samples["is_turn"][rows]))

        # Learn from each once.
        self.optimizer.param_groups[0]["lr"] = knobs.learning_rate * self.slowing
        count = max(-(-steps // knobs.minibatch), 1)
        return steps, [self._descend(part) for part in minibatches(rows, count, rng)]

    def _descend(self, rows: Rows) -> Measured:
        is_turn, losses = self.games.samples["is_turn"][rows], {}
        if is_turn.any():
            losses["value_loss"] = self._value_loss(rows[is_turn])
        if not is_turn.all():
            losses |= self._policy_losses(rows[~is_turn])
        weights = {"value_loss": 1.0, "policy_loss": 1.0, "belief_loss": self.knobs.beliefs}
        self.optimizer.zero_grad()
        torch.autograd.backward(
            [weights[name] * losses[name] for name in weights if name in losses]
        )
        self.optimizer.step()
        return {name: loss.item() for name, loss in losses.items()}

    def _labelled(self, rows: Rows) -> tuple[Minibatch, Tensor]:
        batch = Minibatch(self.games.samples["description"], rows)
        labels = self.games.samples["labels"][rows, : batch.has_choice.shape[1]]
        return batch, torch.from_numpy(np.where(batch.has_choice, labels, 0))

    def _value_loss(self, rows: Rows) -> Tensor:
        batch, chances = self._labelled(rows)
        return nn.functional.cross_entropy(self.actor.value(batch).scores, chances)

    def _policy_losses(self, rows: Rows) -> dict[str, Tensor]:
        batch, labels = self._labelled(rows)
        outputs = self.actor.policy(batch)
        log_probs = outputs.scores.log_softmax(1)
        if self.is_imitating:
            legal = torch.from_numpy(batch.has_choice).float()
            wanted = torch.lerp(labels, legal / legal.sum(1, keepdim=True), _SMOOTHING)
            gain = (_IMITATION_WEIGHT * wanted * log_probs).sum(1).mean()
        else:
            gain = self.gain(outputs, log_probs, labels)
        return {
            "policy_loss": -gain,
            "belief_loss": self._belief_loss(batch, rows, self.actor.policy.roles(outputs.codes)),
            "entropy": -(log_probs.exp() * log_probs).detach().sum(1).mean(),
        }

    def gain(self, outputs: Outputs, log_probs: Tensor, advantages: Tensor) -> Tensor:
        return (log_probs.exp() * advantages).sum(1).mean()

    def _belief_loss(self, batch: Minibatch, rows: Rows, log_odds: Tensor) -> Tensor:
        """Two hidden seats' true roles must be likelier than the same two swapped.

        That is the pseudo-likelihood of a deal whose odds are the product of its seats' odds, and
        it needs no sum over all deals.
        """
        roles = self.games.samples["hidden_roles"][rows]
        place = np.zeros((batch.size, MAX_SEATS), np.int64)
        place[batch.seat_owners, batch.seat_numbers] = np.arange(len(log_odds))
        differ = (roles[:, :, None] < roles[:, None, :]) & (roles[:, None, :] != NOBODY)
        owners, *seats = np.nonzero(differ)
        one, other = (torch.from_numpy(place[owners, seat]) for seat in seats)
        his, hers = (torch.from_numpy(_ODDS_COLUMN[roles[owners, seat]]) for seat in seats)
        odds = nn.functional.pad(log_odds, (1, 0))
        lead = odds[one, his] + odds[other, hers] - odds[one, hers] - odds[other, his]
        return nn.functional.softplus(-lead).sum() / max(len(lead), 1)
