"""From a designer's words to an ability's row, and which rows the rules can honour."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any

from bangsim.content.ability_types import (
    MAX_USES,
    UNLIMITED,
    AbilityRow,
    Deed,
    Means,
    Moment,
    Number,
    Place,
    Powers,
    Serves,
    Sort,
    Source,
    Target,
    add_row,
)
from bangsim.content.card_types import Card
from bangsim.content.cards import ANSWERS, BLUE, COSTLY, YELLOW
from simcore.inputs.errors import InputError, known_id, listed, shown, whole_number
from simcore.inputs.schema import by_id
from simcore.native import I64, bits, constants

Words = dict[str, Any]
"""A row as a designer writes it, such as `{"when": "dodges", "do": "draw"}`."""

MAX_OWN_ROWS = 6
"""Of one character, event or card."""
MOST = 8
"""Of a row's `by`, `amount` and `cost`."""

_DEED_KEYS = ("do", "amount", "target", "from")
KEYS = {
    Sort.CHANGE: ("change", "by"),
    Sort.WHEN: ("when", *_DEED_KEYS),
    Sort.PAY: ("pay", "cost", *_DEED_KEYS, "times"),
    Sort.USE: ("use", "as", "times"),
    Sort.DRAW_FROM: ("draw_from",),
    Sort.THEN: _DEED_KEYS,
}
_MARKS = [sort.id for sort in Sort if sort != Sort.THEN]
_ALL_KEYS = list(dict.fromkeys(key for keys in KEYS.values() for key in keys))

CAN_FALL = (
    *(Number.DRAW, Number.RANGE, Number.DISTANCE_TO, Number.DISTANCE_FROM),
    *(Number.BANGS, Number.HAND_LIMIT),
)
LIMITS = (Number.BANGS, Number.HAND_LIMIT)
ALONE = (Moment.EMPTY_HAND, Moment.TURN_STARTS, Moment.TURN_ENDS, Moment.KILLS, Moment.OTHER_DIES)
"""The moments that have no other party who is alive."""
ONLY_DRAWS = {
    Moment.EMPTY_HAND: "any other effect would leave the hand empty, and repeat for ever",
    Moment.ANSWERS: "it comes in the middle of a card; for other effects, see dodges",
}
CARD_MEANS = [means for means in Means if means < Means.LIFE]
SOURCES = [source for source in Source if source != Source.DECK]
PLAYED_AS = [Card.MISSED, *map(Card, bits(YELLOW & ~ANSWERS & ~COSTLY))]

_KINDS = {
    Means.CARD: -1,
    Means.BLUE_CARD: BLUE,
    Means.BANG: 1 << Card.BANG,
    Means.MISSED: 1 << Card.MISSED,
}


def _kinds_of(means: int) -> int:
    kinds = 0
    for each in bits(means):
        kinds |= _KINDS[Means(each)]
    return kinds


KINDS_OF = constants(I64, map(_kinds_of, range(1 << len(_KINDS))))
"""By a set of `Means`: the kinds of card among them."""


class _Reader:
    """One row's words. It keeps those that it has read, in their usual spelling."""

    def __init__(self, given: Mapping[str, Any]) -> None:
        self.words = dict(given)

    def _given(self, key: str, allowed: str) -> Any:
        if key not in self.words:
            raise InputError(f"{key} is missing; allowed: {allowed}")
        return self.words[key]

    def member(self, key: str, members: Iterable[Any], default: Any = None) -> Any:
        by_word = {member.id: member for member in members}
        if key not in self.words and default is not None:
            return default
        self.words[key] = known_id(f"{key} =", self._given(key, listed(by_word)), by_word)
        return by_word[self.words[key]]

    def number(self, key: str, low: int, high: int, default: int | None = None) -> int:
        if key not in self.words and default is not None:
            return default
        self.words[key] = whole_number(key, self._given(key, f"{low} to {high}"), low, high)
        return int(self.words[key])

    def refuse(self, key: str, reason: str) -> None:
        if key in self.words:
            raise InputError(f"{key} means nothing here, since {reason}")


def read_row(given: object, card: bool = False, aimed: bool = False) -> tuple[AbilityRow, Words]:
    """The row, and its words spelled as usual. It may follow a `card`, which may be `aimed`."""
    if not isinstance(given, Mapping):
        raise InputError(f"expected keys and values, not {shown(given)}")
    words = by_id(given, "key", KEYS[Sort.THEN] if card else _ALL_KEYS)
    sort = Sort.THEN if card else _sort_of(words)
    for key in sorted(words.keys() - KEYS[sort]):
        raise InputError(f"{key} does not go with {sort.id}; allowed: {listed(KEYS[sort])}")
    row, reader = AbilityRow(sort=sort), _Reader(words)
    match sort:
        case Sort.CHANGE:
            _read_change(row, reader)
        case Sort.WHEN:
            _read_trigger(row, reader)
        case Sort.PAY:
            _read_price(row, reader)
        case Sort.USE:
            _read_stand_in(row, reader)
        case Sort.DRAW_FROM:
            row.key = reader.member("draw_from", SOURCES)
        case Sort.THEN:
            _read_deed(row, reader, "" if aimed else "this card has no target")
    return row, {key: reader.words[key] for key in KEYS[sort] if key in words}


def _sort_of(words: Collection[str]) -> Sort:
    marks = [mark for mark in _MARKS if mark in words]
    if len(marks) != 1:
        found = f"it has {' and '.join(marks)}, but " if marks else ""
        raise InputError(f"{found}a row needs just one of the keys {listed(_MARKS)}")
    return Sort.of(marks[0])


def _read_change(row: AbilityRow, reader: _Reader) -> None:
    row.key = number = reader.member("change", Number)
    if number in LIMITS and isinstance(by := reader.words.get("by"), str):
        reader.words["by"], row.amount = known_id("by =", by, ["unlimited"]), UNLIMITED
        return
    row.amount = reader.number("by", -MOST if number in CAN_FALL else 1, MOST)
    if row.amount == 0:
        raise InputError("by is 0, which changes nothing")


def _read_trigger(row: AbilityRow, reader: _Reader) -> None:
    row.key = moment = reader.member("when", Moment)
    _read_deed(row, reader, f"{moment.id} has no living other party" if moment in ALONE else "")
    if moment in ONLY_DRAWS and (row.deed, row.target) != (Deed.DRAW, Target.SELF):
        raise InputError(
            f"with {moment.id}, do must be draw and target must be self: {ONLY_DRAWS[moment]}"
        )


def _read_price(row: AbilityRow, reader: _Reader) -> None:
    row.key, row.is_move = reader.member("pay", Means), True
    is_free = row.key == Means.NOTHING
    if is_free:
        reader.refuse("cost", "nothing is paid")
    row.cost = reader.number("cost", 1, MOST, int(not is_free))
    row.times = reader.number("times", 1, MAX_USES, int(is_free))
    _read_deed(row, reader, "a price has no other party")


def _read_stand_in(row: AbilityRow, reader: _Reader) -> None:
    row.key = means = reader.member("use", CARD_MEANS)
    row.deed = kind = reader.member("as", PLAYED_AS)
    if means.id == kind.id:
        raise InputError(f"use and as are both {kind.id}, which changes nothing")
    if kind in (Card.MISSED, Card.BANG):
        reader.refuse("times", f"a {kind.id} also answers outside one's turn")
        row.serves = Serves.AS_MISSED if kind == Card.MISSED else Serves.AS_BANG
    # In the play step the action `card:missed` is free, so it stands for that card as a `bang`.
    row.is_move = kind != Card.MISSED and (means, kind) != (Means.MISSED, Card.BANG)
    row.times = reader.number("times", 1, MAX_USES, 0)


def _read_deed(row: AbilityRow, reader: _Reader, why_no_other: str) -> None:
    row.deed = deed = reader.member("do", Deed)
    row.amount = reader.number("amount", 1, MOST, 1)
    victim = Target.ANYBODY if why_no_other else Target.OTHER
    row.target = target = reader.member("target", Target, victim if row.harms else Target.SELF)
    if target == Target.OTHER and why_no_other:
        raise InputError(f"target cannot be other, since {why_no_other}; did you mean 'others'?")
    if deed not in (Deed.TAKE, Deed.DESTROY):
        reader.refuse("from", f"{deed.id} takes no card from a player")
    elif target in (Target.SELF, Target.EVERYBODY):
        raise InputError(f"target cannot be {target.id}, since {deed.id} is for others' cards")
    else:
        row.place = reader.member("from", Place, Place.EITHER)


def read_rows(
    given: object, card: bool = False, aimed: bool = False
) -> tuple[list[AbilityRow], list[Words]]:
    """A list of rows, or one row alone. An error counts the rows from 1."""
    listing = [given] if isinstance(given, Mapping) else given
    if not isinstance(listing, list | tuple):
        raise InputError(f"expected a list of rows, each of keys and values, not {shown(given)}")
    if len(listing) > MAX_OWN_ROWS:
        raise InputError(f"it has {len(listing)} rows; allowed: up to {MAX_OWN_ROWS}")
    read = []
    for place, each in enumerate(listing, start=1):
        try:
            read.append(read_row(each, card, aimed))
        except InputError as error:
            raise InputError(f"row {place}: {error}") from None
    return [row for row, _ in read], [words for _, words in read]


def powers_of(rows: Iterable[AbilityRow]) -> Powers:
    powers = Powers()
    for row in rows:
        add_row(powers, row)
    return powers
