"""What the colours and the signs of the pictures mean."""

from drakosim.content.names import FIGURE_NAMES, SIDE_NAMES
from drakosim.display.board import REACHED, hexagon
from drakosim.display.icons import ICONS, scaled
from drakosim.display.pieces import COLOURS
from simcore.display.drawing import kit
from simcore.display.drawing.shapes import Box, Polygon
from simcore.display.interface import Team

LEGEND = (
    *(
        (kit.sample(kit.disc(0, 0, 14, COLOURS[id]), scaled(ICONS[id], 0.4)), name)
        for id, name in FIGURE_NAMES.items()
    ),
    (kit.sample_frame(kit.GOLD), ("It is this side's turn.", "輪到這一方。")),
    (kit.sample_frame(kit.GREEN), ("This side has won.", "獲勝的一方。")),
    (
        kit.sample(kit.arrow(((-22, 0), (22, 0)), kit.GOLD, 5)),
        ("The latest attack or net.", "最新的攻擊或網子。"),
    ),
    (
        kit.sample(Polygon(hexagon(15), REACHED), kit.arrow(((-26, 0), (4, 0)), kit.WHITE, 2.5)),
        ("The latest move.", "最新的移動。"),
    ),
    (
        kit.sample(kit.pill(0, 0, "-2", 13, kit.RED)),
        ("Life lost in the latest action.", "最新行動中失去的血量。"),
    ),
    (
        kit.sample(kit.at(-18, 0, [kit.life_bar(1, 2, 40)])),
        ("Life, and a wound.", "血量與傷害。"),
    ),
    (
        kit.sample(Box(-22, -10, 44, 20, 5, kit.CARD_BACK, kit.GREY)),
        ("A hand card that is hidden.", "看不到的手牌。"),
    ),
)
TEAMS = {
    "dragon": Team(SIDE_NAMES["dragon"], ["dragon"], "#ff8a65"),
    "dwarves": Team(SIDE_NAMES["dwarves"], ["dwarves"], COLOURS["hunter"]),
}
