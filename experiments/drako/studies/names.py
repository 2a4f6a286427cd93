"""What a report calls Drako's sides, cards, options and columns."""

from drakosim.content.cards import DRAGON_DECK, DWARF_DECK
from drakosim.content.names import FIGURE_NAMES, PART_NAMES, SIDE_NAMES
from drakosim.display.text import card_name
from simcore.display.language import Words
from simcore.setup import Setup
from tablesim.experiments.reports.wording import HEADING, Wording
from tablesim.experiments.studies.names import Vocabulary

_OUTCOMES = {
    "dragon": ("the dragon", SIDE_NAMES["dragon"][-1]),
    "dwarves": ("the dwarves", SIDE_NAMES["dwarves"][-1]),
}
_OPTIONS: dict[str, Words] = {
    "dragon_deck": ("the dragon's deck", "火龍的牌庫"),
    "dwarf_deck": ("the dwarves' deck", "矮人的牌庫"),
    "dragon_life": ("the dragon's life", "火龍的血量"),
    "dwarf_life": ("the dwarves' life", "矮人的血量"),
    "hand_limit": ("most cards in a hand", "手牌上限"),
    "starting_hand": ("cards in a starting hand", "起始手牌數"),
    "opening_actions": ("actions in the dragon's first turn", "火龍首回合的行動數"),
    "fury": ("the berserker's fury", "狂戰士的狂化"),
    "crossbow_blocked": ("a dwarf in between blocks the crossbow", "矮人會擋住飛箭"),
    "free_setup": ("the dwarves choose where they start", "矮人自選起始位置"),
    "mulligan": ("a starting hand may be redrawn", "可以重抽起始手牌"),
}
_ENTRIES: dict[str, tuple[str, Words]] = {
    "dragon_deck": ("card", ("the dragon's copies of {key}", "火龍「{key}」的張數")),
    "dwarf_deck": ("card", ("the dwarves' copies of {key}", "矮人「{key}」的張數")),
    "dragon_life": ("part", ("the dragon's {key}", "火龍的{key}")),
    "dwarf_life": ("figure", ("the {key}'s life", "{key}的血量")),
}


def _learn(say: Wording, setup: Setup) -> None:
    say.learn({"drako": "Drako"}, "game")
    say.learn({"ending": ("ending", "結局"), "change": ("change of rules", "規則的改動")}, HEADING)
    say.learn(SIDE_NAMES, "role")
    say.learn({"dragon": _OUTCOMES["dragon"], "not dragon": _OUTCOMES["dwarves"]}, "side")
    for kind, names in (("part", PART_NAMES), ("figure", FIGURE_NAMES)):
        say.learn({id: tuple(map(str.lower, words)) for id, words in names.items()}, kind)
    ids = (id for deck in (DRAGON_DECK, DWARF_DECK, *setup.options.decks) for id in deck)
    say.learn({id: card_name(id, say.language) for id in ids}, "card")


VOCABULARY = Vocabulary(
    _learn,
    _OUTCOMES,
    plural=("dwarves",),
    options=_OPTIONS,
    entries=_ENTRIES,
    decks=("dragon_deck", "dwarf_deck"),
)
