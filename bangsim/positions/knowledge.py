"""From a position as one player knows it to his view. He is the one whose turn it is."""

import copy
import random
import warnings
from collections import Counter
from collections.abc import Mapping
from typing import Any

from bangsim.content.cards import Card
from bangsim.content.characters import Character, Role
from bangsim.rules.zones import put
from bangsim.state import Phase, State
from simcore.game import Game, Plain
from simcore.inputs.errors import InputError
from simcore.inputs.unknowns import Cards, Knowledge, cards_in, refuse_nulls
from simcore.native import NOBODY
from simcore.play.match import Match
from simcore.setup import Setup


def read(game: Game, options: Plain, given: Any) -> Knowledge:
    """The whole position is checked. Then all that the player cannot know is dealt anew."""
    position, unknown, deck = _named_part(given)
    whole: State = Setup(game, options, position).template
    refuse_nulls(given, lambda path: path[-1] in ("role", "character", "event"))
    _check_counts(whole, unknown, deck)
    colony = _colony(whole)
    seat = colony if whole.turn == NOBODY else whole.turn
    _check_roles(whole, [seat])
    if unknown[seat]:
        raise InputError(f"position: it is seat {seat}'s turn, so name every card of his hand")
    _check_characters(whole)
    _warn_of_unseen_names(position, unknown)
    setup = Setup(game, options, _known_to(seat, position, whole))
    sizes = [whole.seats[each].hand.size + count for each, count in enumerate(unknown)]

    def guess(seed: int) -> Match:
        filled = copy.copy(setup)
        _fill_hands(filled.template, sizes, random.Random(seed))
        return Match(filled, seed)

    _check_start(guess(0), seat, whole)
    return Knowledge(guess, is_open=whole.rules.shuffle_faces)


def _named_part(given: Any) -> tuple[Any, list[int], Cards]:
    """The position without its unknown cards; how many each hand has; and the deck."""
    if not isinstance(given, Mapping):
        return given, [], Cards([], 0)
    _check_named(given.get("discard"), "discard")
    position, deck = dict(given), cards_in(given.get("deck", []), "deck")
    if deck.unknown and deck.named and None in given["deck"][: len(deck.named)]:
        raise InputError("position deck: its named cards must lie above the unknown ones")
    position["deck"], unknown = deck.named, []
    if isinstance(seats := given.get("seats"), list | tuple):
        position["seats"] = list(seats)
        for index, seat in enumerate(seats):
            if isinstance(seat, Mapping):
                _check_named(seat.get("table"), f"seats.{index}.table")
                hand = cards_in(seat.get("hand", []), f"seats.{index}.hand")
                position["seats"][index] = {**seat, "hand": hand.named}
                unknown.append(hand.unknown)
    return position, unknown, deck


def _check_named(cards: Any, path: str) -> None:
    if type(cards) is int or (isinstance(cards, list | tuple) and None in cards):
        raise InputError(
            f"position {path}: only a hand or the deck may have unknown cards; "
            "list these by name, or leave them out"
        )


def _check_counts(table: State, unknown: list[int], deck: Cards) -> None:
    if not unknown:
        raise InputError("position: it needs seats, with the roles that the player knows")
    for seat, count in enumerate(unknown):
        if count and not table.alive >> seat & 1:
            raise InputError(f"position: seat {seat} is dead, but has cards")
    wanted, left = sum(unknown) + deck.unknown, table.rules.loose
    if wanted > left or (deck.unknown and wanted < left):
        raise InputError(
            f"position: it has {wanted} unknown cards, but {left} of the game's cards are not "
            "named; see its discard and deck, and the options ruleset and card_counts"
        )


def _roles(table: State) -> list[int]:
    """By seat. If the roles that are left out are all alike, they are known too."""
    named = list(table.core.roles)[: table.core.seats]
    left = Counter(dict(enumerate(table.rules.role_counts))) - Counter(named)
    only = next(iter(left)) if len(left) == 1 else NOBODY
    return [only if role == NOBODY else role for role in named]


def _colony(table: State) -> int:
    if Role.COLONY not in _roles(table):
        raise InputError("position: everybody knows the colony, so give one seat that role")
    return _roles(table).index(Role.COLONY)


def _check_roles(table: State, seats: list[int]) -> None:
    for seat in seats:
        if _roles(table)[seat] == NOBODY:
            raise InputError(f"position: the deciding player knows seat {seat}'s role, so name it")


def _check_characters(table: State) -> None:
    """They lie face up, and decide which moves there are, so no average over them would serve."""
    unnamed = [seat for seat in range(table.core.seats) if table.seats[seat].character == NOBODY]
    if unnamed and table.rules.pool != 1 << Character.NONE:
        raise InputError(
            f"position {', '.join(f'seats.{seat}.character' for seat in unnamed)}: everybody sees "
            'the characters, so name each; "none" has 4 life and no ability'
        )


def _warn_of_unseen_names(position: Plain, unknown: list[int]) -> None:
    for index, (seat, count) in enumerate(zip(position["seats"], unknown, strict=True)):
        if count and len(seat["hand"]) > len(seat.get("seen", ())):
            message = f"a card in seat {index}'s hand counts as unknown unless it is under seen"
            warnings.warn(message, stacklevel=1)


def _known_to(seat: int, position: Plain, whole: State) -> Plain:
    """A view hides cards too, but naming them would change which copies the others are."""
    seats = list(position["seats"])
    for index, other in enumerate(seats):
        if index != seat:
            seen = [pair for pair in other.get("seen", ()) if seat in pair[1]]
            seats[index] = other | {"hand": [card for card, _ in seen], "seen": seen}
    if whole.phase in (Phase.START, Phase.DRAW):  # he is about to see the top cards
        return position | {"seats": seats}
    if seat in position.get("top_seen_by", ()):
        return position | {"seats": seats, "deck": position["deck"][:1]}
    return position | {"seats": seats, "deck": [], "top_seen_by": []}


def _fill_hands(table: State, sizes: list[int], luck: random.Random) -> None:
    """From the cards that the deal would shuffle into the deck."""
    deck = list(table.piles)[: table.deck_size]
    loose = luck.sample(deck[: table.rules.loose], table.rules.loose)
    if table.living.bit_count() <= 2:  # a repair is then in a hand, or else out of the game
        held_last = not table.removed
        loose.sort(key=lambda card: (table.kind[card] == Card.REPAIR) != held_last)
    for seat, size in enumerate(sizes):
        while table.seats[seat].hand.size < size:
            deck.remove(loose[-1])
            put(table, table.seats[seat].hand, loose.pop())
    for index, card in enumerate(deck):
        table.piles[index] = card
    table.deck_size, table.rules.loose = len(deck), len(loose)


def _check_start(match: Match, seat: int, whole: State) -> None:
    if match.over or match.decider != seat:
        raise InputError(
            f"position: the next decision is not seat {seat}'s, whose turn it is; "
            'write the table at a decision, such as with "phase": "play"'
        )
    roles = match.view(seat).core.roles
    _check_roles(whole, [each for each in range(match.core.seats) if roles[each] != NOBODY])
    turned = sum(event["event"] in ("draw", "check", "see") for event in match.log())
    if turned > whole.deck_size - whole.rules.loose:
        raise InputError(
            "position phase: cards would be drawn at random before the decision; if the hand is "
            'whole, add "phase": "play", or else name the top of the deck'
        )
