"""Leduc hold'em as a `Game`: what agents observe, and its plain data."""

from typing import Annotated, Any

from leducsim import _factory, rules
from leducsim.rules import CARDS, MOST_MOVES, Kind, State, Table
from simcore.encoding import V0, Encoding
from simcore.features import FeatureInfo
from simcore.game import Game, Plain
from simcore.inputs.errors import InputError
from simcore.inputs.schema import OptionsSchema
from simcore.log import Event
from simcore.native import NOBODY, U8, Array, Entry, Record, bits, rule, wipe
from simcore.state import Core

ROLES, OUTCOMES, ACTIONS = ["first", "second"], ["first", "second", "split"], Kind.ids()[:3]
_CARDS = len(CARDS)


class Observation(Record):
    cards: Annotated[Array[U8], 3 * _CARDS, FeatureInfo("each seat's card, then the shared one")]
    moves: Annotated[Array[U8], 4 * MOST_MOVES, FeatureInfo("by round and move: call, raise")]


@rule
def _show(table: Table, out: Observation) -> None:
    wipe(out)
    for place in range(len(table.cards)):
        if table.cards[place] != NOBODY:
            out.cards[place * _CARDS + table.cards[place]] = 1
    for move in range(len(table.moves)):
        out.moves[2 * move] = table.moves[move] == Kind.CALL
        out.moves[2 * move + 1] = table.moves[move] == Kind.RAISE


@Entry
def observe(view: State, seat: int, out: Observation) -> None:
    _show(view.table, out)


@Entry
def observe_all(game: State, out: Observation) -> None:
    _show(game.table, out)


@Entry
def show_event(game: State, event: Event) -> None:
    """Events are shown as they are."""


def _template(options: OptionsSchema, position: Any) -> State:
    if position is not None:
        raise InputError("leduc cannot start from a position")
    core = Core(seats=2, decider=NOBODY, outcome=NOBODY, roles=(0, 1))
    return State(core, Table(cards=(NOBODY,) * 3, stakes=(1, 1)))


def _card(card: int) -> str | None:
    return None if card == NOBODY else CARDS[card]


def _position(options: OptionsSchema, game: State) -> Plain:
    position = {"cards": [*map(_card, game.table.cards)], "stakes": list(game.table.stakes)}
    if not game.core.over:
        return position
    return position | {"winner": OUTCOMES[game.core.outcome], "winners": bits(game.core.winners)}


def _read_event(options: OptionsSchema, game: State, event: Event) -> Plain:
    plain: Plain = {"event": Kind(event.kind).id}
    if event.kind == Kind.END:
        return plain | {"outcome": OUTCOMES[event.subject]}
    plain |= {} if event.seat == NOBODY else {"seat": event.seat}
    return plain if event.kind < len(ACTIONS) else plain | {"card": _card(event.subject)}


_V0 = Encoding(
    name=V0,
    observation=Observation,
    full_state=Observation,
    observe=observe,
    observe_all=observe_all,
    event_names=Kind.ids(),
    show_event=show_event,
    num_actions=len(ACTIONS),
    action_names=lambda options: list(ACTIONS),
)
GAME = Game(
    id=_factory.id,
    module=__name__,
    version=_factory.version,
    roles=ROLES,
    outcomes=OUTCOMES,
    encodings=[_V0],
    options=OptionsSchema,
    table=State,
    tally=rules.Tally,
    deal=rules.deal,
    step=rules.step,
    view=rules.view,
    resample=rules.resample,
    template=_template,
    implied_options=lambda position: {},
    agent_names=lambda options: [f"{role}_0" for role in ROLES],
    position=_position,
    read_event=_read_event,
    secret_keys=["card"],
    display_module="leducsim.display",
)
