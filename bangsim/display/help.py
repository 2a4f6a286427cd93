"""What each card, character, event and role does, under the default options.

One line each: in English, then in Traditional Chinese with the post's terms.
"""

from bangsim.content.cards import CARD_SPECS
from bangsim.content.characters import CHARACTER_SPECS
from bangsim.content.event_cards import EVENT_SPECS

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
