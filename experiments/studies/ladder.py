"""The skill ladder: does a study's headline still move as the players get stronger?"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

import polars as pl

from simcore.game import Plain
from tablesim.experiments.reports.content import Chart, Section, Table, columns, is_established
from tablesim.experiments.reports.wording import TOO_FEW, Wording
from tablesim.experiments.stats.estimates import (
    FEWEST_GAMES,
    Values,
    paired_difference,
    rate,
    unpaired_difference,
)
from tablesim.experiments.stats.intervals import Interval
from tablesim.experiments.stats.paired import Moments
from tablesim.experiments.studies.variants import BASE, SCRIPT, Lab, Sample, frame_of, noted, tested

SETTLED, RISING, FALLING, UNTOLD = "settled", "rising", "falling", "cannot be told"
TOP_RUNGS = 3
# The outcome whose rate is shown, and the roles that want it.
SIDES = {"bang": ("colony_side", ("colony", "zeon")), "drako": ("dragon", ("dragon",))}
_NAMES = {
    "verdict": {
        SETTLED: (SETTLED, "已穩定"),
        RISING: ("still rising", "仍在上升"),
        FALLING: ("still falling", "仍在下降"),
        UNTOLD: (UNTOLD, "無法判斷"),
    },
    "agents": {
        "neural:temperature=1": ("erratic neural", "常失誤的神經網路"),
        "neural:temperature=0.5": ("slightly erratic neural", "偶爾失誤的神經網路"),
        "search:50": ("brief search", "簡短搜尋"),
    },
    "side": {
        "colony_side": ("the Colony's side", "殖民地陣營"),
        "not colony_side": ("the Colony's enemies", "殖民地的敵人"),
        "dragon": ("the dragon", "火龍"),
        "not dragon": ("the dwarves", "矮人"),
    },
}


class Rung(NamedTuple):
    agents: str
    games: int
    """Of each variant but the headline's."""
    headline_games: int
    in_full: bool = True
    """It also plays the study's claims, and against every other such rung."""


Figures = Callable[[Lab, Rung], Mapping[str, Interval]]
"""A study's headline, when a rung plays."""


def usual_rungs(game: str) -> list[Rung]:
    """From the weakest. The dearer a player is, the fewer its games."""
    few, more = {"bang": (50, 400), "drako": (100, 600)}[game]
    return [
        Rung("neural:temperature=1", 2000, 4000, in_full=False),
        Rung("neural:temperature=0.5", 2000, 4000, in_full=False),
        Rung("neural", 4000, 16_000),
        Rung("search:50", 2 * few, more, in_full=False),
        Rung("search", few, more),
    ]


def with_base(lab: Lab, stronger: Sequence[Rung]) -> list[Rung]:
    base = [Rung(agents, lab.games, lab.games) for agents in reversed(BASE)]
    # The main players' games are those of the study itself.
    return base + [
        rung._replace(games=lab.games, headline_games=lab.games)
        if rung.agents == lab.main
        else rung
        for rung in stronger
        if rung.agents not in BASE
    ]


def play_sides(lab: Lab, own: str, other: str, games: int, prefix: str = "") -> Sample:
    """`own` plays the side of `SIDES`, and `other` the rest."""
    roles = SIDES[lab.game.id][1]
    agents = own if own == other else {"default": other, **dict.fromkeys(roles, own)}
    return lab.play(f"{prefix}sides/{own}-against-{other}", agents, {}, games)


class Ladder:
    """`is_ordered` says that the rungs are known to rise; else their strength decides."""

    def __init__(self, lab: Lab, stronger: Sequence[Rung], is_ordered: bool, prefix: str) -> None:
        self.lab, self.rungs, self._prefix = lab, with_base(lab, stronger), prefix
        self._wins = {rung: self._against_script(rung) for rung in self.rungs}
        if not is_ordered:
            self.rungs.sort(key=lambda rung: self.strength(rung).estimate)
        above = [rung for rung in self.rungs if rung.agents not in BASE][-TOP_RUNGS:]
        self.top = above if len(above) > 1 else self.rungs[-2:]

    def _against_script(self, rung: Rung) -> dict[str, Values]:
        """Its wins on each side, when the script has the other."""
        side, games = SIDES[self.lab.game.id][0], min(rung.games, self.lab.games)
        for_it = play_sides(self.lab, rung.agents, SCRIPT, games, self._prefix)
        against = play_sides(self.lab, SCRIPT, rung.agents, games, self._prefix)
        return {
            side: for_it.won(side),
            f"not {side}": ~against.won(side) & ~against.won("truncated"),
        }

    def strength(self, rung: Rung) -> Interval:
        one, other = self._wins[rung].values()
        return Moments().add(one / 2 + other / 2).share_interval()

    def rows(self, figures: Figures) -> Iterator[Plain]:
        """The top rungs are compared with the lowest of them, which has the most games."""
        found = {rung: figures(self.lab, rung) for rung in self.rungs}
        for name, lowest in found[self.top[0]].items():
            for rung in self.rungs:
                row = {"game": self.lab.game.id, "claim": name, "agents": rung.agents}
                measured: Plain = row | {"games": rung.headline_games}
                measured |= columns("strength", self.strength(rung))
                measured |= columns("estimate", found[rung][name])
                if rung in self.top[1:]:
                    games = min(rung.headline_games, self.top[0].headline_games)
                    change = unpaired_difference(found[rung][name], lowest, games)
                    measured |= tested("difference", change)
                yield measured | noted(rung.headline_games)

    def uneven_rows(self) -> Iterator[Plain]:
        usual = next(wins for rung, wins in self._wins.items() if rung.agents == SCRIPT)
        for rung in (rung for rung in self.rungs if rung.agents != SCRIPT):
            for side, wins in self._wins[rung].items():
                yield (
                    {"game": self.lab.game.id, "side": side, "agents": rung.agents}
                    | {"games": len(wins), **columns("rate", rate(wins))}
                    | tested("difference", paired_difference(wins, usual[side][: len(wins)]))
                    | noted(len(wins))
                )


def verdict(changes: Sequence[Plain], margin: float) -> str:
    """`changes` are the rows of the top rungs but the lowest, from the weakest."""
    if any(row["p"] is None for row in changes):
        return TOO_FEW
    if all(
        -margin <= row["difference_low"] and row["difference_high"] <= margin for row in changes
    ):
        return SETTLED
    if moves := [row["difference"] for row in changes if is_established(row)]:
        return RISING if moves[-1] > 0 else FALLING
    return UNTOLD


def climbed(
    ladders: Sequence[Ladder], figures: Figures, margin: float
) -> tuple[list[str], list[Section]]:
    """Lines for a report's answer, and its sections."""
    say = ladders[0].lab.say
    for column, names in _NAMES.items():
        say.learn(names, column)
    steps = frame_of(row for ladder in ladders for row in ladder.rows(figures))
    uneven = frame_of(row for ladder in ladders for row in ladder.uneven_rows())
    verdicts, lines = [], []
    for ladder in ladders:
        game, top = ladder.lab.game.id, [rung.agents for rung in ladder.top]
        on_top = steps.filter(pl.col("agents").is_in(top), game=game)
        for rows in on_top.partition_by("claim", maintain_order=True):
            lowest, *changes = rows.to_dicts()
            judged = verdict(changes, margin)
            verdicts.append({"game": game, "claim": lowest["claim"], "verdict": judged})
            lines.append(_verdict_text(say, judged, [lowest, *changes], margin))
        lines.append(_uneven_text(say, uneven.filter(game=game, agents=_surest(ladder).agents)))
    sections = [
        _ladder_section(say, steps, frame_of(verdicts), margin),
        _uneven_section(say, uneven),
    ]
    return lines, sections


def _surest(ladder: Ladder) -> Rung:
    """The top rung with the most games; of several, the strongest."""
    rungs = [rung for rung in reversed(ladder.top) if rung.agents != SCRIPT]
    return max(rungs, key=lambda rung: rung.games)


def _verdict_text(say: Wording, judged: str, rows: list[Plain], margin: float) -> str:
    words = {
        SETTLED: (
            "With more skill, {what} has settled: the top players agree within {margin}.",
            "實力越強，{what}已趨穩定：最強的幾個程式相差不到{margin}。",
        ),
        RISING: ("With more skill, {what} is still rising.", "實力越強，{what}仍在上升。"),
        FALLING: ("With more skill, {what} is still falling.", "實力越強，{what}仍在下降。"),
    }.get(
        judged,
        (
            "Whether skill still moves {what} cannot be told from this many games.",
            "以這樣的局數，無法判斷{what}是否仍隨實力變動。",
        ),
    )
    values = [
        say(
            "{value} with {agents} players",
            "{agents}是{value}",
            value=value,
            agents=say.named(row, "agents"),
        )
        for row in rows
        for value in [say.figure(row, "estimate")]
    ]
    claim = say(*words, what=say.named(rows[0], "claim"), margin=say.size(margin))
    return say.sentences(claim, say("It is {values}.", "{values}。", values=say.joined(values)))


def _uneven_text(say: Wording, rows: pl.DataFrame) -> str:
    if rows["games"][0] < FEWEST_GAMES:
        return say(
            "There are too few games to say what skill is worth to each side.",
            "局數太少，無法判斷實力對各方的價值。",
        )
    parts = [
        say(
            "{effect} for {side}, to {rate:.0%}",
            "{side}{effect}，成為{rate:.0%}",
            effect=say.effect(row, "difference"),
            side=say.named(row, "side"),
            rate=row["rate"],
        )
        for row in rows.to_dicts()
    ]
    return say(
        "If only one side has {agents} players in place of scripted ones, its win rate "
        "changes by {parts}.",
        "若只有一方從腳本玩家換成{agents}玩家，該方勝率的變化是：{parts}。",
        agents=say.name("agents", rows["agents"][0]),
        parts=say.clauses(parts),
    )


def _ladder_section(
    say: Wording, steps: pl.DataFrame, verdicts: pl.DataFrame, margin: float
) -> Section:
    text = say(
        "The same deals are played by ever stronger programs, with one program in every seat. An "
        "erratic one does not always make the move that it rates best. A program's "
        "strength is how often it beats scripted players, taking each side equally often. The "
        "strongest are compared with the weakest of the top {top}. A figure has settled if all "
        "their intervals lie within {margin} of it, and is still moving if it has not and a change "
        "is established. A still stronger player may move even a settled figure.",
        "相同的發牌由越來越強的程式來玩，每個座位都是同一個程式。會失誤的程式不一定選它認為最好的一步。"
        "實力是它輪流擔任雙方時，打敗腳本玩家的比率。"
        "最強的{top}個之中，以最弱的為基準來比較。差距的區間都在{margin}以內，就算已穩定；"
        "否則若有已確立的變化，就算仍在變動。即使已穩定，更強的玩家仍可能改變它。",
        top=steps.drop_nulls("difference")["agents"].n_unique() + 1,
        margin=say.size(margin),
    )
    title, label = (
        say("The figures by the players' strength", "各數字與玩家實力"),
        say("estimate", "估計值"),
    )
    by_rung = say("The same figures, rung by rung", "同樣的數字，逐級排列")
    charts = [
        Chart("ladder", title, steps, "estimate", label, "strength", "agents", "claim"),
        Chart("rungs", by_rung, steps, "estimate", label, "agents", "claim"),
    ]
    tables = [
        Table("settled", say("Has it settled?", "是否已穩定？"), verdicts, hidden=["game"]),
        Table("ladder", title, steps, hidden=["game"]),
    ]
    return Section(say("The skill ladder", "實力階梯"), [text], charts, tables)


def _uneven_section(say: Wording, uneven: pl.DataFrame) -> Section:
    text = say(
        "One side is played by each program in turn, and the other by scripted players. The change "
        "is from the same deals with scripted players on both sides.",
        "一方輪流由各個程式來玩，另一方固定是腳本玩家。變化是與雙方都是腳本玩家、相同發牌的對局相比。",
    )
    title = say("What skill is worth to each side", "實力對各方的價值")
    label = say("change in the side's win rate, in points", "該方勝率的變化（百分點）")
    chart = Chart("uneven", title, uneven, "difference", label, "agents", "side")
    return Section(title, [text], [chart], [Table("uneven", title, uneven, hidden=["game"])])
