"""What a page calls each column of a table, and each verdict. A game adds its own."""

from simcore.display.language import Words
from tablesim.experiments.stats import claims

HEADINGS: dict[str, Words] = {
    # Who played what.
    "agents": ("played by", "玩家程式"),
    "game": ("game", "遊戲"),
    "env": ("rules version", "規則版本"),
    "seed": ("seed", "亂數種子"),
    "games": ("games", "局數"),
    "truncated": ("games cut off", "中止的局數"),
    "digest": ("checksum", "校驗碼"),
    "variant": ("variant", "變體"),
    "players": ("players", "人數"),
    "role": ("role", "身分"),
    "card": ("card", "牌"),
    "outcome": ("winner", "獲勝方"),
    # Figures and tests.
    "rate": ("rate", "比率"),
    "share": ("share", "佔比"),
    "difference": ("change", "變化"),
    "lead": ("lead", "領先幅度"),
    "effect": ("effect on the chance to win", "對勝率的影響"),
    "estimate": ("estimate", "估計值"),
    "established": ("beyond chance?", "超出誤差？"),
    "verdict": ("verdict", "結論"),
    "note": ("note", "備註"),
    "turns": ("turns a game", "每局回合數"),
    "decisions": ("decisions a game", "每局決策數"),
    "runner_up": ("runner-up", "第二名"),
    # The cards.
    "content": ("card or ability", "牌或能力"),
    "times_per_game": ("times a game", "每局次數"),
    "deck": ("deck", "牌組"),
    "copies": ("copies", "張數"),
    "turns_gained": ("change in turns a game", "每局回合數的變化"),
    "held_per_game": ("comes to a hand, times a game", "每局進入手牌的次數"),
    "played_share": ("played", "打出"),
    "kept_share": ("kept to the end", "留到最後"),
    "thrown_away_share": ("thrown away", "棄掉"),
    "lost_share": ("lost to others", "被搶走或破壞"),
    # Targets and skill.
    "rank": ("rank", "名次"),
    "distance": ("distance from the target", "與目標的差距"),
    "target": ("target", "目標"),
    "changes": ("changes", "改動數"),
    "steps": ("their size", "改動幅度"),
    "choice": ("choice", "取捨"),
    "option": ("option", "選項"),
    "before": ("from", "原本"),
    "after": ("to", "改為"),
    "claim": ("what is measured", "測量項目"),
    "strength": ("strength: wins against scripted", "實力：對腳本玩家的勝率"),
    "side": ("side", "陣營"),
}
VERDICTS: dict[str, Words] = {
    claims.TOO_FEW: (claims.TOO_FEW, "局數太少"),
    claims.UNFINISHED: (claims.UNFINISHED, "有未完成的對局"),
    claims.UNDECIDED: ("cannot tell", "無法判斷"),
    claims.LEADS: ("is ahead", "領先"),
    claims.EVEN: ("about even", "大致平衡"),
    claims.SETTLED: (claims.SETTLED, "已穩定"),
    claims.RISING: ("still rising", "仍在上升"),
    claims.FALLING: ("still falling", "仍在下降"),
    claims.ON_TARGET: (claims.ON_TARGET, "達到目標"),
    claims.OFF_TARGET: (claims.OFF_TARGET, "偏離目標"),
}
