"""What each card, character, event and role does, under the default options.

One line each: in English, then in Traditional Chinese with the post's terms.
"""

from bangsim.content import names
from bangsim.content.cards import CARD_SPECS
from bangsim.content.characters import CHARACTER_SPECS
from bangsim.content.event_cards import EVENT_SPECS
from bangsim.display.text import id_of
from simcore.display.interface import Topic, topics
from simcore.game import Plain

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

CARD_HELP = {spec.id: spec.help for spec in CARD_SPECS}
CHARACTER_HELP = {spec.id: spec.text for spec in CHARACTER_SPECS}
EVENT_HELP = {event.id: spec.text for event, spec in EVENT_SPECS.items()}
ROLE_HELP = {
    "colony": (
        "Known to all, with 1 more life. Wins once no Federation or Cima player lives. "
        "If he kills a Zeon, he discards all his cards.",
        "身分公開，多1格血量。連邦軍和西瑪艦隊全數陣亡就獲勝。誤殺吉翁殘黨要棄掉所有的牌。",
    ),
    "zeon": ("Wins with the Colony, alive or dead.", "與殖民地一同獲勝，陣亡了也算。"),
    "federation": (
        "Wins when the Colony dies, unless only a Cima is left. His killer draws 3 cards.",
        "殖民地陣亡就獲勝，除非場上只剩一位西瑪艦隊。殺死連邦軍的人抽3張牌。",
    ),
    "cima": (
        "Wins alone, as the only player left when the Colony dies.",
        "殖民地陣亡時若場上只剩自己，就獨自獲勝。",
    ),
}

_CARDS, _CHARACTERS, _EVENTS = (
    {topic.id: topic for topic in topics(*each)}
    for each in (
        (names.CARD_NAMES, CARD_HELP),
        (names.CHARACTER_NAMES, CHARACTER_HELP),
        (names.EVENT_NAMES, EVENT_HELP),
    )
)
GLOSSARY = [
    *_CARDS.values(),
    *_CHARACTERS.values(),
    *_EVENTS.values(),
    *topics(names.ROLE_NAMES, ROLE_HELP),
]


def topics_in_sight(position: Plain, seat: int) -> list[Topic]:
    pending, players = position.get("pending", {}), position["seats"]
    cards = [pending.get("card"), *pending.get("offer", ())]
    found = [_CARDS[id_of(card)] for card in cards if card]
    found += [_CHARACTERS[pending["character"]]] if "character" in pending else []
    found += [_EVENTS[position["event"]]] if position["event"] else []
    for player in players[seat:] + players[:seat]:
        found += [_CHARACTERS[player[key]] for key in ("character", "ability") if key in player]
        found += [_CARDS[id_of(card)] for card in player["hand"] + player["table"] if card]
    found += [_CARDS[id_of(card)] for card in position["discard"][-1:]]
    return list(dict.fromkeys(found))
