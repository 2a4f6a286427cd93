"""BANG!: what the dealt character does to its player's chance."""

from collections.abc import Iterator

import numpy as np
import polars as pl

from bangsim.content.characters import Role
from simcore.game import Plain
from simcore.inputs.errors import InputError
from simcore.setup import Setup
from tablesim.experiments.reports.content import Chart, Report, Section, Table, columns
from tablesim.experiments.reports.wording import Wording
from tablesim.experiments.stats.estimates import FEWEST_GAMES, Difference, WithinRoles, share
from tablesim.experiments.studies.names import ANY_ROLE, RULESETS, characters_of, table_text
from tablesim.experiments.studies.skill import Claim, Headline, signed_claims
from tablesim.experiments.studies.standouts import best_and_worst, standouts
from tablesim.experiments.studies.variants import (
    Lab,
    Sample,
    could_be_missed,
    frame_of,
    noted,
    ranked,
    tested,
)

GAME_IDS = ("bang",)
GAMES, STRONGER_GAMES = 200_000, 1000
HEADLINE = Headline(margin=0.03)
VARIATIONS = [{"ruleset": ruleset} for ruleset in RULESETS]


def check(setup: Setup) -> None:
    if any(setup.options.characters or ()):
        raise InputError(
            "the study characters deals them at random, so characters cannot be set; "
            "character_pool says who is dealt"
        )


class _Seats:
    def __init__(self, lab: Lab, sample: Sample) -> None:
        self.ids = list(characters_of(lab.setup))
        self.won = sample.seats("won")
        self.roles = sample.seats(pl.col("role").cast(pl.Enum(Role.ids())).to_physical())
        self.characters = sample.seats(pl.col("character").cast(pl.Enum(self.ids)).to_physical())
        self.within_roles = WithinRoles(self.won, self.roles)

    def effect(self, id: str) -> Difference:
        return self.within_roles.effect(self.characters == self.ids.index(id))

    def rows(self) -> Iterator[Plain]:
        roles = [Role(number) for number in np.unique(self.roles)]
        for number in np.unique(self.characters):
            dealt = self.characters == number
            by_role = {role.id: dealt & (self.roles == role.value) for role in roles}
            for role, chosen in {ANY_ROLE: dealt, **by_role}.items():
                seats = chosen.sum(axis=1)  # more than one only without a character
                games = int(np.count_nonzero(seats))
                yield {
                    "character": self.ids[number],
                    "role": role,
                    "games": games,
                    **columns("rate", share((self.won & chosen).sum(axis=1), seats)),
                    **tested("effect", self.within_roles.effect(chosen)),
                    **noted(games),
                }


def _play(lab: Lab, agents: str, ruleset: str, games: int | None = None) -> _Seats:
    return _Seats(lab, lab.play(f"{agents}/{ruleset}", agents, {"ruleset": ruleset}, games))


def claims(lab: Lab, agents: str, games: int) -> list[Claim]:
    order = ranked(frame_of(_play(lab, lab.main, "basic").rows()).filter(role=ANY_ROLE), "effect")
    seats, say, effects = _play(lab, agents, "basic", games), lab.say, {}
    for row in (order[0], order[-1]):
        claim, name = f"the effect of {row['character']}", say.named(row, "character")
        say.learn({claim: say("the effect of {name}", "{name}的影響", name=name)}, "claim")
        effects[claim] = seats.effect(row["character"])
    return signed_claims(effects)


def report(lab: Lab) -> Report:
    say = lab.say
    rows = [
        {"agents": agents, "ruleset": ruleset, **row}
        for agents in lab.lineups
        for ruleset in RULESETS
        for row in _play(lab, agents, ruleset).rows()
    ]
    overall = frame_of(row for row in rows if row["role"] == ANY_ROLE).drop("role")
    by_role = frame_of(row for row in rows if row["role"] != ANY_ROLE)
    details = [
        _extremes(lab, overall, agents, rules) for agents in lab.lineups for rules in RULESETS
    ]
    details.insert(2, _by_role(lab, by_role.filter(agents=lab.main, ruleset="basic")))
    plain = _plain_answer(lab, overall.filter(agents=lab.main, ruleset="basic"))
    answer = [plain, *(line for line in details if line != plain)]
    sections = [_overall_section(lab, overall), _role_section(lab, overall, by_role)]
    return Report(say("Which characters win?", "哪些角色容易贏？"), answer, sections)


def _plain_answer(lab: Lab, usual: pl.DataFrame) -> str:
    say = lab.say
    best = (
        "the best character to be dealt is {name}, who adds {size} to his player's chance to win",
        "最好的角色是{name}，能讓勝率提高{size}",
    )
    worst = (
        "the worst character is {name}, who costs {size}",
        "最差的角色是{name}，會讓勝率降低{size}",
    )
    found = say.clauses(
        say(*words, name=say.named(row, "character"), size=say.size(row["effect"]))
        for row, words in zip(best_and_worst(usual), (best, worst), strict=True)
        if row
    )
    table = table_text(say, lab.setup, lab.main, "basic")
    return say(
        "{table}, {found}.", "{table}，{found}。", table=table, found=found or _none(say, usual)
    )


def _none(say: Wording, effects: pl.DataFrame) -> str:
    if len(judged := effects.filter(pl.col("games") >= FEWEST_GAMES)) < 2:
        return say("there are too few games to rank the characters", "局數太少，無法為角色排名")
    return say(
        "no character is shown to be better or worse than the average, though up to {size} could "
        "be missed",
        "沒有角色確定優於或劣於平均，但{size}以內的影響可能測不出來",
        size=say.size(could_be_missed(judged, "effect")),
    )


def _extremes(lab: Lab, overall: pl.DataFrame, agents: str, ruleset: str) -> str:
    say, effects = lab.say, overall.filter(agents=agents, ruleset=ruleset)
    found = standouts(say, effects, "character") or _none(say, effects) + say(".", "。")
    table = table_text(say, lab.setup, agents, ruleset)
    return say("{table}, {found}", "{table}，{found}", table=table, found=found)


def _by_role(lab: Lab, usual: pl.DataFrame) -> str:
    say = lab.say
    parts = []
    for role in (role for role in Role.ids() if role in usual["role"]):
        found = say("none is established", "未能確立")
        if best := best_and_worst(usual.filter(role=role))[0]:
            found = say(", ", "，").join([say.named(best, "character"), say.figure(best, "effect")])
        parts.append(say.pair(say.name("role", role), found))
    return say(
        "Which character is best in each role, for {who} players of the basic game? {parts}.",
        "{who}玩家玩基本規則時，各身分最好的角色是誰？{parts}。",
        who=lab.who,
        parts=say.clauses(parts),
    )


def _in_order(lab: Lab, frame: pl.DataFrame, overall: pl.DataFrame, ruleset: str) -> pl.DataFrame:
    """A ruleset's rows, from the best character for the main players to the worst."""
    rows = ranked(overall.filter(agents=lab.main, ruleset=ruleset), "effect")
    places = {row["character"]: place for place, row in enumerate(rows)}
    place = pl.col("character").replace_strict(places, default=len(places))
    return frame.filter(ruleset=ruleset).sort(place, maintain_order=True)


def _label(say: Wording) -> str:
    return say("change in the player's chance to win, in points", "玩家勝率的變化（百分點）")


def _overall_section(lab: Lab, overall: pl.DataFrame) -> Section:
    say = lab.say
    text = say(
        "A character's effect is how much more often its players win than all players of the same "
        "roles, so a lucky mix of roles does not count. Characters are dealt at random, so this "
        "is the effect of being dealt one, as these agents play it. The best and the worst of "
        "many estimates tend to overstate a little.",
        "角色的影響，是拿到他的玩家比相同身分的所有玩家多贏多少，所以碰巧配到好身分並不算數。角色是隨機發的，"
        "因此這就是「拿到這個角色」的影響，以這些程式的玩法為準。許多估計值之中的最高與最低，通常會略為誇大。",
    )
    words = "The characters of the {rules}", "{rules}的角色"
    charts = [
        Chart(
            f"characters_{ruleset}",
            say(*words, rules=say.name("ruleset", ruleset)),
            _in_order(lab, overall, overall, ruleset),
            "effect",
            _label(say),
            "character",
            "agents",
        )
        for ruleset in RULESETS
    ]
    table = Table("characters", say("Each character's effect", "各角色的影響"), overall)
    return Section(say("All roles together", "不分身分"), [text], charts, [table])


def _role_section(lab: Lab, overall: pl.DataFrame, by_role: pl.DataFrame) -> Section:
    say = lab.say
    text = say(
        "The same comparison within each role. The charts show {who} players.",
        "在每種身分之內做同樣的比較。圖中是{who}玩家。",
        who=lab.who,
    )
    words = "The characters of the {rules}, by role", "{rules}的角色，依身分"
    charts = [
        Chart(
            f"roles_{ruleset}",
            say(*words, rules=say.name("ruleset", ruleset)),
            _in_order(lab, by_role.filter(agents=lab.main), overall, ruleset),
            "effect",
            _label(say),
            "character",
            panel="role",
        )
        for ruleset in RULESETS
    ]
    table = Table("by_role", say("Effects by role", "依身分的影響"), by_role)
    return Section(say("By role", "依身分"), [text], charts, [table])
