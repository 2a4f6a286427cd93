"""What each card, character, event and role does, under the options in force.

One line each: in English, then in Traditional Chinese with the post's terms.
"""

from collections.abc import Sequence
from typing import NamedTuple

from bangsim.content.ability_types import Sort
from bangsim.content.cards import CardRow
from bangsim.content.catalog import BUILT_IN_ROWS, Catalog, NumberedRow
from bangsim.content.characters import CHARACTER_SPECS, Character, CharacterSpec
from bangsim.content.event_cards import EventSpec
from bangsim.content.names import ROLE_NAMES
from bangsim.display.ability_text import row_text, sentences, then_text
from bangsim.display.card_text import card_text, cards, nuke_ranks
from bangsim.options import Options
from simcore.display.interface import Topic
from simcore.display.language import Language, Words

RULES = (
    "Roles are secret until death, but for the Colony's. In a turn you draw 2 cards, play any "
    "number of cards but only one BANG!, and discard down to your life. An attack costs 1 life "
    "unless it is dodged. BANG! reaches distance 1, or your gun's range; distance is the steps "
    "round the living, the shorter way. Blue cards stay on the table. Green cards are laid there, "
    "and can be used once, from your next turn on. A check turns the deck's top card. At 0 life "
    "you die, unless you heal at once. The dead win with their side.",
    "除了殖民地，陣營到陣亡才公開。每回合先抽2張牌，再出任意張牌（BANG!限一張），最後把手牌棄到"
    "不超過血量。攻擊若沒被迴避就扣1格血量。BANG!的射程是1，或是槍的射程；距離是沿著存活玩家、"
    "較近方向的步數。藍邊牌留在桌上。綠邊牌先放在桌上，從你的下個回合起可以發動一次。檢定是翻開牌庫頂"
    "的牌。血量歸零又沒有立刻回復就陣亡。陣亡的玩家與同陣營一起獲勝。",
)

TURN = (
    ("Check for a Nuke or a Jail that lies before you.", "面前有核彈運送或囚禁，就先檢定。"),
    ("Draw 2 cards. The game does that for you.", "抽2張牌。遊戲會自動幫你抽。"),
    ("Play any number of cards, but only one BANG!", "出任意張牌，但BANG!限一張。"),
    (
        "End your turn, and discard until you hold no more cards than you have life.",
        "結束回合，把手牌棄到不超過血量。",
    ),
)
_GOALS = {
    "colony": (
        "Known to all, with {bonus} more life. Wins once no Federation or Cima player lives. "
        "If he kills a Zeon, he discards all his cards.",
        "身分公開，多{bonus}格血量。連邦軍和西瑪艦隊全數陣亡就獲勝。誤殺吉翁殘黨要棄掉所有的牌。",
    ),
    "zeon": ("Wins with the Colony, alive or dead.", "與殖民地一同獲勝，陣亡了也算。"),
    "federation": (
        "Wins when the Colony dies, unless only a Cima is left. His killer draws {bounty}.",
        "殖民地陣亡就獲勝，除非場上只剩一位西瑪艦隊。殺死連邦軍的人抽{bounty}。",
    ),
    "cima": (
        "Wins alone, as the only player left when the Colony dies.",
        "殖民地陣亡時若場上只剩自己，就獨自獲勝。",
    ),
}


class Glossary:
    """Topics by id."""

    def __init__(self, options: Options) -> None:
        self.catalog = catalog = options.catalog
        self.goals = {role: _goal(role, options) for role in _GOALS}
        self.nuke_ranks = tuple(nuke_ranks(options, each) for each in Language)
        self.topics = {
            topic.id: topic
            for topic in (
                *(Topic(spec.id, spec.names, card_text(spec, options)) for spec in catalog.cards),
                *(
                    Topic(spec.id, spec.names, _ability(spec, catalog))
                    for spec in catalog.characters
                ),
                *(Topic(spec.id, spec.names, _event(spec)) for spec in catalog.events),
                *(Topic(role, ROLE_NAMES[role], goal) for role, goal in self.goals.items()),
            )
        }
        self.rows = {
            each.label: self._row(each, number < BUILT_IN_ROWS)
            for number, each in enumerate(catalog.rows)
        }
        """By label."""
        self.topics |= dict(list(self.rows.items())[BUILT_IN_ROWS:])

    def _row(self, numbered: NumberedRow, printed: bool) -> Topic:
        owner, place, row = numbered
        name = tuple(
            each.say(("{name}, row {place}", "{name}第{place}條"), name=name, place=place)
            for each in Language
            for name in [each.say(self.topics[owner].name)]
        )
        if row.sort == Sort.THEN:
            text = (then_text(row, each, self.catalog.card(owner).model) for each in Language)
        else:
            text = (row_text(row, each, printed) for each in Language)
        return Topic(numbered.label, name, tuple(text))


def _ability(spec: CharacterSpec, catalog: Catalog) -> Words:
    """His model's ability, and then his own rows."""
    model = catalog.characters[spec.like]
    is_printed = spec in CHARACTER_SPECS
    rows = [(row, True) for row in model.rows if spec is not model and not spec.repeats]
    rows += [(row, is_printed) for row in spec.rows]
    named = () if rows and spec.like == Character.NONE else model.text
    return tuple(
        sentences(
            [each.say(named or ("",)), *(row_text(row, each, printed) for row, printed in rows)],
            each,
        )
        for each in Language
    )


def _event(spec: EventSpec) -> Words:
    if spec.text:
        return spec.text
    start = ("Each player has this ability:", "每位玩家都有這個能力：")
    return tuple(
        sentences([each.say(start), *(row_text(row, each) for row in spec.rows)], each)
        if spec.rows
        else each.say(("Nothing happens.", "沒有效果。"))
        for each in Language
    )


def _goal(role: str, options: Options) -> Words:
    return tuple(
        each.say(_GOALS[role], bonus=options.colony_bonus, bounty=cards(options.bounty, each))
        for each in Language
    )


class Wording(NamedTuple):
    """A language that knows the names and texts of one game."""

    language: Language
    glossary: Glossary

    def say(self, words: Words, /, **values: object) -> str:
        return self.language.say(words, **values)

    def join(self, items: Sequence[str]) -> str:
        return self.language.join(items)

    def join_cards(self, names: Sequence[str | None]) -> str:
        return self.language.join_cards(names)

    def name(self, id: str) -> str:
        return self.say(self.glossary.topics[id].name)

    def help(self, id: str) -> str:
        return self.say(self.glossary.topics[id].help)

    def row(self, id: str) -> CardRow:
        return self.glossary.catalog.card(id).row
