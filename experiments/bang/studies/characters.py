"""BANG!: what the dealt character does to its player's chance."""

import itertools
from collections.abc import Iterator

import numpy as np
import polars as pl

from bangsim.content.characters import Role
from simcore.game import Plain
from simcore.inputs.errors import InputError
from simcore.setup import Setup
from tablesim.experiments.bang.studies.names import PARTS_OF_FULL, RULESETS
from tablesim.experiments.reports import sentences
from tablesim.experiments.reports.content import Chart, Report, Section, Table, columns
from tablesim.experiments.reports.wording import Wording
from tablesim.experiments.stats.estimates import Values, WithinRoles, share
from tablesim.experiments.studies import ladder_report
from tablesim.experiments.studies.builtin.definition import Builtin
from tablesim.experiments.studies.ladder import Figure, Ladder, Sizes
from tablesim.experiments.studies.names import ANY_ROLE
from tablesim.experiments.studies.runs import Runs, Sample
from tablesim.experiments.studies.tables import (
    LADDER,
    Rows,
    Tables,
    tested,
)


def _check(setup: Setup) -> None:
    if any(setup.options.characters or ()):
        raise InputError(
            "the study characters deals them at random, so characters cannot be set; "
            "character_pool says who is dealt"
        )


class Seats:
    """Who sat where in a sample's games, and who won."""

    def __init__(self, setup: Setup, sample: Sample) -> None:
        self._ids, self._sample = [spec.id for spec in setup.options.catalog.characters], sample
        self._won = sample.seats("won")
        self._roles = sample.seats(pl.col("role").cast(pl.Enum(Role.ids())).to_physical())
        self._dealt = sample.seats(pl.col("character").cast(pl.Enum(self._ids)).to_physical())
        self._within_roles = WithinRoles(self._won, self._roles)

    def row(self, id: str, role: str = ANY_ROLE) -> Plain:
        chosen = self._dealt == self._ids.index(id)
        if role != ANY_ROLE:
            chosen &= self._roles == Role.ids().index(role)
        seats = chosen.sum(axis=1)  # more than one only without a character
        games = int(np.count_nonzero(seats))
        return (
            {"character": id, "games": games}
            | columns("rate", share((self._won & chosen).sum(axis=1), seats))
            | tested("effect", self._within_roles.effect(chosen), games, self._sample)
        )

    def rows(self) -> list[Plain]:
        return [self.row(self._ids[number]) for number in np.unique(self._dealt)]

    def rows_by_role(self) -> Iterator[Plain]:
        for number, role in itertools.product(np.unique(self._dealt), np.unique(self._roles)):
            yield {"role": Role(role).id} | self.row(self._ids[number], Role(role).id)


def new_characters(setup: Setup, sample: Sample) -> list[Plain]:
    """A row for each of a designer's own."""
    return [Seats(setup, sample).row(id) for id in setup.options.new_characters]


def games_for_content(sample: Sample, label: str) -> Values:
    """Those in which a designer's card or row could act: for a character's, where he was dealt."""
    owner = label.partition(".")[0]
    if owner not in sample.result.options.get("new_characters", ()):
        return np.ones(sample.games, bool)
    return np.asarray(sample.seats(pl.col("character") == owner).any(axis=1))


def _play(runs: Runs, ruleset: str) -> Seats:
    return Seats(runs.setup, runs.play(ruleset, {"ruleset": ruleset}))


def _measure(runs: Runs, ladder: Ladder) -> Rows:
    seats = {"basic": _play(runs, "basic"), "full": _play(runs.fewer(2), "full")}
    keys: dict[str, Plain] = {
        rules: {"ruleset": rules, "players": len(runs.setup.agent_names)} for rules in seats
    }
    overall = [keys[rules] | row for rules in seats for row in seats[rules].rows()]
    by_role = [keys[rules] | row for rules in seats for row in seats[rules].rows_by_role()]
    order = sorted(
        (row for row in overall if row["ruleset"] == "basic"), key=lambda r: -r["effect"]
    )

    def figures(theirs: Runs) -> list[Figure]:
        """Of the two that seem best and worst."""
        fresh = (theirs.fewer(4) if theirs == runs else theirs).fresh().play("basic", {})
        seats, ids = (
            Seats(runs.setup, fresh),
            dict.fromkeys(order[end]["character"] for end in (0, -1)),
        )
        return [Figure.of(id, seats.row(id), "effect", fresh) for id in ids]

    return {"characters": overall, "by_role": by_role} | ladder.climb(runs, "effect", figures)


def _report(say: Wording, ladder: Ladder, tables: Tables) -> Report:
    overall, by_role = tables["characters"], tables["by_role"]
    for id in tables[LADDER]["claim"]:
        name = say.name("character", id)
        say.learn({id: say("the effect of {name}", "{name}的影響", name=name)}, "claim")

    def ranking(where_: str, rows: pl.DataFrame) -> str:
        found = sentences.ranking(say, rows.to_dicts(), "effect", "character")
        return say("{where}, {found}.", "{where}，{found}。", where=where_, found=found)

    words = (
        "In the {rules} between {players} {agents} players",
        "{players}名{agents}玩家玩{rules}時，拿到的角色之中",
    )
    table = {"players": overall["players"][0], "agents": say.name("agents", ladder.main.agents)}
    basic, full = (
        ranking(say(*words, **table, rules=say.name("rules", rules)), overall.filter(ruleset=rules))
        for rules in RULESETS
    )
    meaning = say(
        "A character is measured by what he adds to his player's chance to win.",
        "角色的數字是他讓玩家的勝率增加多少。",
    )
    words = "For the role {role} in the basic game", "基本規則中，對{role}而言"
    roles = [
        ranking(
            say(*words, role=say.name("role", role)), by_role.filter(ruleset="basic", role=role)
        )
        for role in by_role["role"].unique(maintain_order=True)
    ]
    answer = [say.sentences(basic, meaning, ladder_report.holds_for(say, ladder, tables)), full]
    sections = [_overall_section(say, overall), _role_section(say, overall, by_role, roles)]
    return Report(say("Which characters win?", "哪些角色容易贏？"), answer, sections)


def _in_order(frame: pl.DataFrame, overall: pl.DataFrame, ruleset: str) -> pl.DataFrame:
    """A ruleset's rows, from the character who seems best."""
    order = overall.filter(ruleset=ruleset).sort("effect", descending=True)["character"]
    place = pl.col("character").cast(pl.Enum(order))
    return frame.filter(ruleset=ruleset).sort(place, maintain_order=True)


def _label(say: Wording) -> str:
    return say("change in the player's chance to win, in points", "玩家勝率的變化（百分點）")


def _overall_section(say: Wording, overall: pl.DataFrame) -> Section:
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
            _in_order(overall, overall, ruleset),
            "effect",
            _label(say),
            "character",
        )
        for ruleset in RULESETS
    ]
    table = Table(
        "characters", say("Each character's effect", "各角色的影響"), overall, ["players"]
    )
    return Section(say("All roles together", "不分身分"), [text], charts, [table])


def _role_section(
    say: Wording, overall: pl.DataFrame, by_role: pl.DataFrame, text: list[str]
) -> Section:
    words = "The characters of the {rules}, by role", "{rules}的角色，依身分"
    charts = [
        Chart(
            f"roles_{ruleset}",
            say(*words, rules=say.name("ruleset", ruleset)),
            _in_order(by_role, overall, ruleset),
            "effect",
            _label(say),
            "character",
            panel="role",
        )
        for ruleset in RULESETS
    ]
    table = Table("by_role", say("Effects by role", "依身分的影響"), by_role, ["players"])
    return Section(say("By role", "依身分"), text, charts, [table])


STUDY = Builtin(
    _measure,
    _report,
    main_tables=("characters",),
    sizes=Sizes(60_000, search=300),
    quick_sizes=Sizes(5000, search=80),
    margin=0.03,
    variations=[{"ruleset": "basic"}, {"ruleset": "full"} | dict.fromkeys(PARTS_OF_FULL)],
    check=_check,
)
