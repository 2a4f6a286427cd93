"""What the colours and the signs of the pictures mean."""

from bangsim.content.cards import Border
from bangsim.content.names import ROLE_NAMES
from bangsim.display.pieces import BORDERS, NOT_READY, ROLES
from simcore.display.drawing import kit
from simcore.display.drawing.shapes import Box, Colour, Picture
from simcore.display.interface import Team


def _card(fill: Colour) -> Picture:
    return kit.sample(Box(-22, -10, 44, 20, 5, fill))


LEGEND = (
    (kit.sample_frame(kit.GOLD), ("It is his turn.", "輪到這位玩家。")),
    (kit.sample_frame(kit.WHITE), ("The latest card is aimed at him.", "最新一張牌的目標。")),
    (kit.sample_frame(kit.GREEN), ("He has won.", "獲勝的玩家。")),
    (
        kit.sample(kit.arrow(((-22, 0), (22, 0)), kit.RED, 4)),
        ("The turn's latest card; green if it heals.", "這回合最新的一張牌；綠色表示回復。"),
    ),
    (
        kit.sample(kit.at(-18, 0, [kit.life_bar(1, 2, 40)])),
        ("Life, and life that is lost.", "血量與失去的血量。"),
    ),
    (
        kit.sample(kit.pill(0, 0, "?", 12, kit.EDGE, kit.WHITE)),
        ("A role that is hidden.", "未公開的陣營。"),
    ),
    (_card(BORDERS[Border.YELLOW]), ("Played, then discarded.", "打出後棄掉。")),
    (_card(BORDERS[Border.BLUE]), ("Stays on the table.", "留在桌上。")),
    (_card(BORDERS[Border.GREEN]), ("Laid on the table, and used once.", "放在桌上，可發動一次。")),
    (_card(NOT_READY), ("A green card that is not ready yet.", "預熱中的綠邊牌。")),
    (
        kit.sample(Box(-8, -11, 17, 23, 3, kit.CARD_BACK, kit.GREY)),
        ("A hand card that is hidden.", "看不到的手牌。"),
    ),
)
TEAMS = {
    "colony_side": Team(
        ("Colony and Zeon", "殖民地與吉翁殘黨"), ["colony", "zeon"], ROLES["colony"]
    ),
    "federation": Team(ROLE_NAMES["federation"], ["federation"], ROLES["federation"]),
    "cima": Team(ROLE_NAMES["cima"], ["cima"], ROLES["cima"]),
}
