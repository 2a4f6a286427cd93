"""BANG!: what the dealt character does to its player's chance."""

from collections.abc import Iterator

import numpy as np
import polars as pl

from bangsim.content.characters import Character, Role
from simcore.game import Plain
from tablesim.experiments.reports.content import Chart, Report, Section, Table, columns, say
from tablesim.experiments.stats.estimates import FEWEST_GAMES, WithinRoles, share
from tablesim.experiments.studies.lab import (
    PLAYERS,
    TOO_FEW,
    Lab,
    Sample,
    frame_of,
    is_established,
    noted,
    ranked,
    tested,
)
from tablesim.experiments.studies.skill import Claim, signed_claims

GAME = "bang"
GAMES, STRONGER_GAMES = 200_000, 1000
_RULESETS = ("basic", "full")
_ANY_ROLE = "any"


class _Seats:
    def __init__(self, sample: Sample) -> None:
        self.won = sample.seats("won")
        self.roles = sample.seats(pl.col("role").cast(pl.Enum(Role.ids())).to_physical())
        self.characters = sample.seats(
            pl.col("character").cast(pl.Enum(Character.ids())).to_physical()
        )
        self.within_roles = WithinRoles(self.won, self.roles)

    def rows(self) -> Iterator[Plain]:
        for character in map(Character, np.unique(self.characters)):
            dealt = self.characters == character.value
            by_role = {role.id: dealt & (self.roles == role.value) for role in Role}
            for role, chosen in {_ANY_ROLE: dealt, **by_role}.items():
                won = self.won[chosen]  # no character is dealt twice in a game
                yield {
                    "character": character.id,
                    "role": role,
                    "games": len(won),
                    **columns("rate", share(won, np.ones(len(won)))),
                    **tested("effect", self.within_roles.effect(chosen)),
                    **noted(len(won)),
                }


def _play(lab: Lab, agents: str, ruleset: str, games: int | None = None) -> Sample:
    return lab.play(f"{agents}/{ruleset}", agents, {"ruleset": ruleset}, games)


def claims(lab: Lab, agents: str, games: int) -> list[Claim]:
    usual = frame_of(_Seats(_play(lab, PLAYERS[0], "basic")).rows())
    best, *_, worst = ranked(usual.filter(role=_ANY_ROLE), "effect")
    seats = _Seats(_play(lab, agents, "basic", games))
    return signed_claims(
        {
            f"the effect of {id}": seats.within_roles.effect(
                seats.characters == Character.of(id).value
            )
            for id in (best["character"], worst["character"])
        }
    )


def report(lab: Lab) -> Report:
    rows = [
        {"agents": agents, "ruleset": ruleset, **row}
        for agents in PLAYERS
        for ruleset in _RULESETS
        for row in _Seats(_play(lab, agents, ruleset)).rows()
    ]
    overall = frame_of(row for row in rows if row["role"] == _ANY_ROLE).drop("role")
    by_role = frame_of(row for row in rows if row["role"] != _ANY_ROLE)
    answer = [_extremes(overall, agents, ruleset) for agents in PLAYERS for ruleset in _RULESETS]
    answer.insert(2, _by_role(by_role))
    sections = [_overall_section(overall), _role_section(overall, by_role)]
    return Report("Which characters win?", answer, sections)


def _best_first(cells: pl.DataFrame) -> list[Plain]:
    return ranked(cells.filter(pl.col("games") >= FEWEST_GAMES), "effect")


def _extremes(overall: pl.DataFrame, agents: str, ruleset: str) -> str:
    every = overall.filter(agents=agents, ruleset=ruleset)
    if len(rows := _best_first(every)) < 2:
        return f"Among seven {agents} players of the {ruleset} game, there are {TOO_FEW} to rank."
    clear = sum(map(is_established, rows))
    return (
        f"Among seven {agents} players of the {ruleset} game, being dealt {rows[0]['character']} "
        f"changes the chance to win by {say(rows[0], 'effect')}, the best measured, and "
        f"{rows[-1]['character']} by {say(rows[-1], 'effect')}, the worst. {clear} of {len(every)} "
        "characters differ from the average beyond chance."
    )


def _by_role(by_role: pl.DataFrame) -> str:
    usual = by_role.filter(agents="scripted", ruleset="basic")
    best = {
        role: f"{rows[0]['character']} {say(rows[0], 'effect')}"
        for role in Role.ids()
        if (rows := _best_first(usual.filter(role=role)))
    }
    parts = "; ".join(f"{role}, {best.get(role, TOO_FEW)}" for role in Role.ids())
    return f"The best measured for each role, in scripted basic play: {parts}."


def _in_order(frame: pl.DataFrame, overall: pl.DataFrame, ruleset: str) -> pl.DataFrame:
    """A ruleset's rows, from the best character for scripted players to the worst."""
    rows = ranked(overall.filter(agents="scripted", ruleset=ruleset), "effect")
    places = {row["character"]: place for place, row in enumerate(rows)}
    place = pl.col("character").replace_strict(places, default=len(places))
    return frame.filter(ruleset=ruleset).sort(place, maintain_order=True)


def _overall_section(overall: pl.DataFrame) -> Section:
    text = (
        "A character's effect is how much more often its players win than all players of the same "
        "roles, so a lucky mix of roles does not count. Characters are dealt at random, so this "
        "is the effect of being dealt one, as these agents play it. The best and the worst of "
        "many estimates tend to overstate a little."
    )
    charts = [
        Chart(
            f"characters_{ruleset}",
            f"The characters of the {ruleset} game",
            _in_order(overall, overall, ruleset),
            "effect",
            "change in the player's chance to win, points",
            "character",
            "agents",
        )
        for ruleset in _RULESETS
    ]
    return Section("All roles together", [text], charts, [Table("characters", "Effects", overall)])


def _role_section(overall: pl.DataFrame, by_role: pl.DataFrame) -> Section:
    text = "The same comparison within each role. The charts show scripted players."
    charts = [
        Chart(
            f"roles_{ruleset}",
            f"The characters of the {ruleset} game, by role",
            _in_order(by_role.filter(agents="scripted"), overall, ruleset),
            "effect",
            "change in the player's chance to win, points",
            "character",
            panel="role",
        )
        for ruleset in _RULESETS
    ]
    return Section("By role", [text], charts, [Table("by_role", "Effects by role", by_role)])
