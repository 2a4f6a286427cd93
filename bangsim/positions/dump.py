"""A table, or one seat's view of it, as plain data. None stands for what is hidden."""

from bangsim.actions import Action
from bangsim.content.cards import GREEN, Card
from bangsim.content.catalog import BUILT_IN, BUILT_IN_ROWS, Catalog
from bangsim.content.characters import Outcome, Role
from bangsim.content.faces import FACE_NAMES
from bangsim.options import Options
from bangsim.rows import ability_of, title_of
from bangsim.rules.asking import card_behind
from bangsim.rules.piles import discard_at
from bangsim.rules.zones import knows, laid_card
from bangsim.state import Frame, Laid, Phase, State, Step, Zone
from simcore.game import Plain
from simcore.native import NOBODY, bits, lowest, members
from simcore.state import TRUNCATED

_AT_REST = (Step.NONE, Step.PLAY, Step.DRAW, Step.DISCARD)
_ABOUT_A_ROW = (Step.AIM, Step.WHICH_ROW, Step.STAND_IN, Step.PAY_TO_HEAL, Step.PAY_TO_DRAW)
HARO_ROW = lowest(BUILT_IN.rows_of("haro"))


def plain_card(catalog: Catalog, title: int, face: int) -> str | None:
    return None if title == NOBODY else f"{catalog.cards[title].id}:{FACE_NAMES[face]}"


def outcome_id(outcome: int) -> str:
    return "truncated" if outcome == TRUNCATED else Outcome(outcome).id


def position(options: Options, game: State) -> Plain:
    catalog = options.catalog
    deck = [game.piles[index] for index in reversed(range(game.deck_size))]
    table: Plain = {
        "seats": [_seat(game, catalog, seat) for seat in range(game.core.seats)],
        "turn": game.turn,
        "phase": Phase(game.phase).id,
        "deck": [_card(game, catalog, card) for card in deck],
        "discard": [
            _card(game, catalog, discard_at(game, index)) for index in range(game.discard_size)
        ],
        "event": None if game.event == NOBODY else catalog.events[game.event].id,
        "round": game.round,
    }
    characters = {game.seats[seat].character for seat in range(game.core.seats)}
    table |= _present(
        removed=[
            _card(game, catalog, game.first[Card.REPAIR] + copy) for copy in bits(game.removed)
        ],
        top_seen_by=_seen_by(game, deck[0]) if deck and deck[0] != NOBODY else [],
        held=[catalog.characters[each].id for each in bits(game.held) if each not in characters],
        bangs=game.bangs,
        haro_used=game.uses[HARO_ROW] > 0,
        uses=_present(
            **{
                catalog.rows[row].label: game.uses[row]
                for row in range(BUILT_IN_ROWS, len(catalog.rows))
            }
        ),
    )
    if game.rules.events or any(game.events_left):
        table["events_left"] = _present(
            **dict(zip(catalog.event_words.ids, game.events_left, strict=False))
        )
    if game.core.over:
        table |= {"winner": outcome_id(game.core.outcome), "winners": bits(game.core.winners)}
    elif game.pending.now.step not in _AT_REST or _asks_which_copy(game):
        table["pending"] = _pending(game, catalog)
    return table


def _present(**keys: object) -> Plain:
    return {key: value for key, value in keys.items() if value}


def _card(game: State, catalog: Catalog, card: int) -> str | None:
    return None if card == NOBODY else plain_card(catalog, title_of(game, card), game.face[card])


def _zone(game: State, catalog: Catalog, zone: Zone | Laid) -> list[str | None]:
    shown = [_card(game, catalog, card) for card in members(zone.words)]
    return shown + [None] * (zone.size - len(shown))


def _seen_by(game: State, card: int) -> list[int]:
    return [seat for seat in range(game.core.seats) if knows(game, seat, card)]


def _seat(game: State, catalog: Catalog, index: int) -> Plain:
    seat, role, size = game.seats[index], game.core.roles[index], game.core.seats
    harmed, helped = list(seat.harmed)[:size], list(seat.helped)[:size]
    seen = [(card, {*_seen_by(game, card), index}) for card in members(seat.hand.words)]
    charging = [laid_card(game, index, k) for k in bits(seat.table.kinds & GREEN & ~seat.ready)]
    return {
        "role": None if role == NOBODY else Role(role).id,
        "character": catalog.characters[seat.character].id,
        "life": seat.life,
        "max_life": seat.max_life,
        "hand": _zone(game, catalog, seat.hand),
        "table": _zone(game, catalog, seat.table),
    } | _present(
        ability=seat.ability != ability_of(game, seat.character)
        and catalog.characters[seat.ability].id,
        charging=[catalog.cards[title_of(game, card)].id for card in charging],
        seen=[
            [_card(game, catalog, card), sorted(seats)] for card, seats in seen if len(seats) > 1
        ],
        harmed=any(harmed) and harmed,
        helped=any(helped) and helped,
    )


def _asks_which_copy(game: State) -> bool:
    return game.core.decider != NOBODY and game.pending.picking.kind != NOBODY


def _pending(game: State, catalog: Catalog) -> Plain:
    now = game.pending.now
    pending: Plain = {"step": Step(now.step).id, "decider": game.core.decider, "seat": now.seat}
    if now.other != NOBODY:
        pending["other"] = now.other
    return pending | _present(
        card=_card(game, catalog, now.card),
        offer=_zone(game, catalog, game.offer),
        character=now.step == Step.TITANS and catalog.characters[now.extra].id,
        row=_is_row_named(now) and catalog.rows[now.extra].label,
        copy_of=_asks_which_copy(game) and Card(game.pending.picking.kind).id,
        copies=_asks_which_copy(game) and _later_copies(game, catalog),
    )


def _is_row_named(now: Frame) -> bool:
    """A printed ability has only one row to ask about, unless a designer has added some."""
    return now.step == Step.WHICH_ROW or (now.step in _ABOUT_A_ROW and now.extra >= BUILT_IN_ROWS)


def _later_copies(game: State, catalog: Catalog) -> Plain:
    """A card for each `copy:<i>`, if there are later cards among them."""
    cards = {action: card_behind(game, action) for action in members(game.core.legal.words)}
    if all(title_of(game, card) == game.kind[card] for card in cards.values()):
        return {}
    return {str(action - Action.COPY): _card(game, catalog, card) for action, card in cards.items()}
