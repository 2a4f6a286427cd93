"""The networks of `agents/bang/neural/network.py` in PyTorch."""

from typing import Any, NamedTuple

import numpy as np
import numpy.typing as npt
import torch
from torch import Tensor, nn

from simcore.native import NOBODY, offset_of
from simcore.state import MAX_SEATS
from tablesim.agents.bang.neural.model import INPUT_NAMES, INPUTS, OUTPUT_NAMES
from tablesim.agents.bang.neural.network import POOLS, ROLE_ODDS, Description
from tablesim.agents.neural.checkpoint import VIEW, About, Architecture, Names
from tablesim.agents.neural.layers import TERM_SIZE, Terms
from tablesim.experiments.training.layers import Bags, Dense, Layered, Sparse
from tablesim.experiments.training.self_play import Rows

_FIRST_TERM = offset_of(Description, "terms") + offset_of(Terms, "items")
ABSENT = -1e9
"""The score of a place in a row that has fewer choices than the longest."""


class Minibatch:
    """Some descriptions, with their seats and their choices each in one flat list."""

    def __init__(self, descriptions: npt.NDArray[Any], rows: Rows) -> None:
        terms = descriptions.ctypes.data + rows * descriptions.strides[0] + _FIRST_TERM

        def bags(owners: Any, found: npt.NDArray[Any]) -> Bags:
            return Bags(terms[owners] + TERM_SIZE * found["first"].astype(np.int64), found["size"])

        self.size = len(rows)
        self.table = bags(slice(None), descriptions["table"][rows])

        is_described = descriptions["described"][rows, None] >> np.arange(MAX_SEATS) & 1 == 1
        self.seat_owners, self.seat_numbers = np.nonzero(is_described)
        seats = descriptions["seats"][rows[self.seat_owners], self.seat_numbers]
        self.seats = bags(self.seat_owners, seats["bag"])
        self.pools = self.seat_owners * POOLS + seats["pool"]

        counts = descriptions["num_choices"][rows]
        self.has_choice = np.arange(counts.max()) < counts[:, None]
        self.choice_owners, places = np.nonzero(self.has_choice)
        choices = descriptions["choices"][rows[self.choice_owners], places]
        self.choices = bags(self.choice_owners, choices["bag"])
        self.linked = np.flatnonzero(choices["seat"] != NOBODY)
        place_of_seat = is_described.cumsum().reshape(is_described.shape) - 1
        self.links = place_of_seat[self.choice_owners[self.linked], choices["seat"][self.linked]]


class Outputs(NamedTuple):
    scores: Tensor
    """By description and choice."""
    codes: Tensor
    """By seat, in the minibatch's flat list."""
    rectified: tuple[Tensor, ...]
    """The inputs of the dense layers. In play, each that is not zero costs time."""


def _taken(rows: Tensor, indices: npt.NDArray[Any]) -> Tensor:
    return rows.index_select(0, torch.from_numpy(indices))


class SeatModule(nn.Module):
    def __init__(self, inputs: Names, hidden: int, code: int) -> None:
        super().__init__()
        self.widths = [code, hidden]
        self.table = Sparse(len(inputs["table"]), code + hidden)
        self.seat = Sparse(len(inputs["seat"]), code)
        self.mix = Dense(hidden + POOLS * code, hidden)
        self.query = Dense(hidden, code)
        self.link = Dense(code, code)
        self.choice = Sparse(len(inputs["choice"]), code)
        self.score = Dense(code, 1)
        self.roles = Dense(code, len(ROLE_ODDS))

    def forward(self, batch: Minibatch) -> Outputs:
        context, hidden = torch.split(self.table(batch.table), self.widths, dim=1)
        codes = (self.seat(batch.seats) + _taken(context, batch.seat_owners)).relu_()
        pools = codes.new_zeros(batch.size * POOLS, codes.shape[1])
        pools.index_add_(0, torch.from_numpy(batch.pools), codes)
        whole = torch.cat([hidden.relu(), pools.view(batch.size, -1)], dim=1)
        mixed = self.mix(whole).relu_()
        units = self.choice(batch.choices) + _taken(self.query(mixed), batch.choice_owners)
        units.index_add_(0, torch.from_numpy(batch.linked), self.link(_taken(codes, batch.links)))
        scores = torch.full(batch.has_choice.shape, ABSENT)
        scored = self.score(units.relu_())[:, 0]
        scores = scores.masked_scatter(torch.from_numpy(batch.has_choice), scored)
        return Outputs(scores, codes, (whole, mixed))


class PolicyAndValue(Layered):
    def __init__(self, architecture: Architecture, hidden: int, code: int) -> None:
        super().__init__()
        self.about = About("bang", architecture, VIEW, INPUT_NAMES[architecture], OUTPUT_NAMES)
        self.policy = SeatModule(INPUTS[architecture], hidden, code)
        self.value = SeatModule(INPUTS[architecture], hidden, code)
