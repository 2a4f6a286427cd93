"""The kernels of the vector env. Each thread has one slot, and calls the CPU's own rules."""

import numpy as np

from simcore.envs.stepping import Extras, play, show, stream_at
from simcore.native import I64, Address, Record, address_of, array_at, at, copy_bytes, room, size_of
from simcore.native.gpu.kernel import Kernel, converge
from simcore.play.batch import Buffers, legal_at, observation_at, slot_at
from simcore.play.gpu import Room
from simcore.play.loop import IllegalAnswerError, Plan, Slot, answer, seat_players
from simcore.state import is_legal, random_action


@Kernel
def sample(extras: Extras, index: int) -> None:
    buffers = at(Buffers, extras.buffers)
    action = random_action(legal_at(buffers, index), stream_at(extras, index))
    array_at(buffers.actions, extras.games, np.int64)[index] = action


@Kernel
def check(extras: Extras, index: int) -> None:
    buffers = at(Buffers, extras.buffers)
    action = int(array_at(buffers.actions, extras.games, np.int64)[index])
    if not is_legal(legal_at(buffers, index), action):
        raise IllegalAnswerError


@Kernel
def step(extras: Extras, index: int) -> None:
    """An observation is made on the stack, since it is written a byte at a time."""
    buffers, view, observation = at(Buffers, extras.buffers), room(Room), room(Room)
    action = int(array_at(buffers.actions, extras.games, np.int64)[index])
    play(extras, at(Plan, buffers.plan), index, action)
    converge()
    show(extras, index, address_of(view), address_of(observation))
    converge()
    copy_bytes(observation_at(buffers, index), address_of(observation), buffers.observation_size)


class Advice(Record):
    """What one spec's agents keep about an env's games."""

    extras: I64  # the env's, by the GPU's own address
    plans: Address  # the address of each table's
    slots: Address
    deals: Address  # by slot: `upcoming` when they were last asked
    actions: Address


_SLOT_SIZE = size_of(Slot)


@Kernel
def advise(advice: Advice, index: int) -> None:
    """They answer once at each decision."""
    extras, view = at(Extras, advice.extras), room(Room)
    plan = at(Plan, int(array_at(advice.plans, extras.tables, np.int64)[index % extras.tables]))
    theirs = slot_at(at(Buffers, extras.buffers), index)
    mine = at(Slot, advice.slots + index * _SLOT_SIZE)
    deals = array_at(advice.deals, extras.games, np.int64)
    deal = array_at(extras.upcoming, extras.games, np.int64)[index]
    mine.table, mine.seen, mine.number = theirs.table, address_of(view), theirs.number
    if deals[index] != deal:
        seat_players(plan, mine)
    elif mine.digest == theirs.digest:
        return
    deals[index], mine.digest = deal, theirs.digest
    converge()
    array_at(advice.actions, extras.games, np.int64)[index] = answer(plan, mine)
