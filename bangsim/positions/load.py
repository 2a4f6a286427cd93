"""Laying a position out on a template, and refusing one that no game could reach."""

from collections.abc import Iterator

from bangsim.content.cards import GREEN, YELLOW, Card
from bangsim.content.catalog import BUILT_IN_ROWS, Catalog
from bangsim.content.characters import Character, Role
from bangsim.content.event_cards import EventCard
from bangsim.positions.dump import HARO_ROW
from bangsim.positions.schema import NamedCard, Position, SeatPosition
from bangsim.rows import ability_of, named_of, title_of
from bangsim.rules.equipment import gun_slot
from bangsim.rules.piles import to_deck, to_discards
from bangsim.rules.zones import put, put_on_table
from bangsim.state import PUBLIC, Phase, State
from simcore.inputs.errors import InputError, known_id
from simcore.native import NOBODY, bits, has, insert, mask_of


def _refuse(problem: str) -> InputError:
    return InputError(f"position: {problem}")


def _named_cards(position: Position) -> Iterator[NamedCard]:
    for seat in position.seats or ():
        yield from (*seat.hand, *seat.table)
    yield from (*position.deck, *position.discard, *position.removed)


def give_named_faces(catalog: Catalog, faces: dict[int, list[int]], position: Position) -> None:
    """A named face that no copy has replaces that of a copy which is not asked for."""
    for title, id in enumerate(catalog.card_words.ids):
        named = [card.face for card in _named_cards(position) if card.title == title]
        if len(named) > len(faces[title]):
            raise _refuse(
                f"it has {len(named)} of {id}, but the deck has {len(faces[title])}; "
                "see the options ruleset and card_counts"
            )
        wanted, spare = [face for face in named if face is not None], list(faces[title])
        for face in wanted:
            if face in spare:
                spare.remove(face)
        faces[title] = (wanted + spare)[: len(faces[title])]


class _Supply:
    """The cards that have no place yet. Those named with a face are reserved."""

    def __init__(self, game: State, position: Position) -> None:
        self.game = game
        self.loose = list(range(game.num_cards))
        self._reserved: list[int] = []
        for named in _named_cards(position):
            if named.face is not None:
                self._reserved.append(self.find(named, self.loose))
                self.loose.remove(self._reserved[-1])

    def find(self, named: NamedCard, among: list[int]) -> int:
        for card in among:
            same_face = named.face in (None, self.game.face[card])
            if same_face and title_of(self.game, card) == named.title:
                return card
        raise _refuse(f"seen names a {named.id} that is not in that hand")

    def take(self, named: NamedCard) -> int:
        source = self.loose if named.face is None else self._reserved
        card = self.find(named, source)
        source.remove(card)
        return card


def lay_out(game: State, catalog: Catalog, position: Position, seats: list[SeatPosition]) -> None:
    game.rules.from_position = True
    _set_turn(game, catalog, position)
    game.held |= mask_of(map(catalog.number, position.held))
    supply = _Supply(game, position)
    for index, seat in enumerate(seats):
        if seat.ability:
            _set_ability(game, index, catalog, seat.ability)
        _set_player(game, index, seat)
        _set_hand(game, index, seat, supply)
        _set_table(game, index, seat, supply)
    _set_piles(game, position, supply)
    _check_living(game)


def _set_turn(game: State, catalog: Catalog, position: Position) -> None:
    if position.turn is not None and position.turn >= game.core.seats:
        raise _refuse(f"turn is {position.turn}, but the seats are 0 to {game.core.seats - 1}")
    game.turn = NOBODY if position.turn is None else position.turn
    game.phase = Phase.of(position.phase)
    game.round, game.bangs, game.uses[HARO_ROW] = position.round, position.bangs, position.haro_used
    labels = [each.label for each in catalog.rows]
    for label, uses in position.uses.items():
        game.uses[labels.index(known_id("position uses: row", label, labels[BUILT_IN_ROWS:]))] = (
            uses
        )
    if position.event:
        game.event = catalog.event(position.event)
        game.events_left[game.event] = max(0, game.events_left[game.event] - 1)
    for event, spec in enumerate(catalog.events) if position.events_left is not None else ():
        game.events_left[event] = (position.events_left or {}).get(spec.id, 0)


def _set_player(game: State, index: int, given: SeatPosition) -> None:
    seat = game.seats[index]
    if given.life is not None:
        seat.life = given.life
    _check_life(game, index, given)
    for counts, history in ((seat.harmed, given.harmed), (seat.helped, given.helped)):
        if len(history) > game.core.seats:
            raise _refuse(f"seat {index}'s harmed and helped need one number for each seat")
        for other, number in enumerate(history):
            counts[other] = number
    if given.life == 0:
        _set_dead(game, index, given)


def _set_ability(game: State, index: int, catalog: Catalog, id: str) -> None:
    seat, ability = game.seats[index], ability_of(game, catalog.number(id))
    if game.event == EventCard.NEUE_ZIEL:
        if ability != Character.NONE:
            raise _refuse(f"seat {index} has an ability, but under neue_ziel nobody has")
    elif seat.character == NOBODY or not (
        ability_of(game, seat.character) == ability
        or named_of(game, seat.character) == Character.LORAN
    ):
        raise _refuse(f"seat {index} has the ability of {id}, but only loran copies one")
    seat.ability = ability


def _may_be_colony(game: State, index: int) -> bool:
    roles = list(game.core.roles)[: game.core.seats]
    return roles[index] == (Role.COLONY if Role.COLONY in roles else NOBODY)


def _check_life(game: State, index: int, given: SeatPosition) -> None:
    """Refuse a life that no deal could fit. Any other is cut to the maximum that is dealt."""
    rules, character, role = game.rules, game.seats[index].character, game.core.roles[index]
    characters = [character] if character != NOBODY else bits(rules.pool) or [Character.NONE]
    bonuses = [0] * (role != Role.COLONY) + [rules.colony_bonus] * _may_be_colony(game, index)
    maxima = {rules.life[each] + bonus for each in characters for bonus in bonuses}
    if (given.life or 0) > max(maxima) or given.max_life not in (None, *maxima):
        most = " or ".join(map(str, sorted(maxima)))
        raise _refuse(f"seat {index}'s maximum life is {most}; see the option character_life")


def _set_dead(game: State, index: int, given: SeatPosition) -> None:
    if game.core.roles[index] == NOBODY:
        raise _refuse(f"seat {index} is dead, so his role must be named")
    haunts = game.turn == index and game.event == EventCard.ZEON_GHOSTS
    if game.turn == index and not (haunts and game.phase != Phase.DISCARD):
        raise _refuse(f"it is seat {index}'s turn, but he is dead")
    if haunts and game.phase != Phase.START:
        game.ghost = index
    elif given.hand or given.table:
        raise _refuse(f"seat {index} is dead, but has cards")
    else:
        game.alive &= ~(1 << index)


def _show_to(game: State, card: int, seats: list[int]) -> None:
    if any(seat >= game.core.seats for seat in seats):
        raise _refuse(f"a card is seen by seat {max(seats)}, which does not exist")
    for row in [PUBLIC] if len(set(seats)) == game.core.seats else seats:
        insert(game.known[row].words, card)


def _set_hand(game: State, index: int, given: SeatPosition, supply: _Supply) -> None:
    cards = [supply.take(named) for named in given.hand]
    for card in cards:
        put(game, game.seats[index].hand, card)
    for named, seats in given.seen:
        card = supply.find(named, cards)
        cards.remove(card)
        _show_to(game, card, seats)


def _set_table(game: State, index: int, given: SeatPosition, supply: _Supply) -> None:
    seat = game.seats[index]
    for named in given.table:
        if has(YELLOW, named.kind):
            raise _refuse(f"{named.id} is yellow, and cannot lie on seat {index}'s table")
        if has(seat.table.kinds, named.kind):
            raise _refuse(f"seat {index} has two of {named.kind.id} on his table")
        put_on_table(game, index, supply.take(named))
    if (seat.table.kinds & gun_slot(game)).bit_count() > 1:
        raise _refuse(f"seat {index} has two guns")
    if has(seat.table.kinds, Card.JAIL) and _may_be_colony(game, index):
        raise _refuse(f"seat {index} is in jail, so he must not be the colony; name the roles")
    green = {named.id: named.kind for named in given.table if has(GREEN, named.kind)}
    if not green.keys() >= {*given.charging}:
        raise _refuse(f"charging must name green cards on seat {index}'s table")
    seat.ready = seat.table.kinds & GREEN & ~mask_of(green[id] for id in given.charging)


def _set_piles(game: State, position: Position, supply: _Supply) -> None:
    named = [supply.take(card) for card in position.deck]
    for card in position.discard:
        to_discards(game, supply.take(card))
    for card in position.removed:
        if card.kind != Card.REPAIR or game.living.bit_count() > 2:
            raise _refuse("only repair cards are removed, and only with two players left")
        game.removed |= 1 << (supply.take(card) - game.first[Card.REPAIR])
    for number in (*supply.loose, *reversed(named)):
        to_deck(game, number)
    game.rules.loose = len(supply.loose)
    if position.top_seen_by and not named:
        raise _refuse("top_seen_by needs a named deck")
    if named:
        _show_to(game, named[0], position.top_seen_by)


def _check_living(game: State) -> None:
    """Roles left out go to the living, so the dead decide whether the game is over."""
    left = list(game.rules.role_counts)
    for seat in range(game.core.seats):
        if not has(game.alive, seat) or (
            seat == game.ghost and game.core.roles[seat] == Role.COLONY
        ):
            left[game.core.roles[seat]] -= 1
    if not left[Role.COLONY] or not left[Role.FEDERATION] + left[Role.CIMA]:
        raise _refuse("the game is already over: the colony and one of his enemies must be alive")
