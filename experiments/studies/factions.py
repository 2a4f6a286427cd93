"""BANG!: how often each faction and role wins, for every table size and set of rules."""

from collections.abc import Iterator

import numpy as np
import polars as pl

from bangsim.content.characters import ROLE_COUNTS, Outcome, Role
from simcore.game import Plain
from tablesim.experiments.reports.content import (
    Chart,
    Report,
    Section,
    Table,
    columns,
    joined,
    percent,
    say,
)
from tablesim.experiments.stats.estimates import paired_difference, rate, share
from tablesim.experiments.studies.lab import (
    PLAYERS,
    Lab,
    Sample,
    established,
    frame_of,
    noted,
    only,
    ranked,
)
from tablesim.experiments.studies.skill import Claim, signed_claims

GAME = "bang"
GAMES, STRONGER_GAMES = 16_000, 400
_USUAL_SIZE = 7
_RULESETS = ("basic", "full")
_PARTS = ("advanced_cards", "guest_characters", "events")
_REVEALS = ("reveal_roles=team", "reveal_roles=all")
_OPTIONS: dict[str, Plain] = {
    **{ruleset: {"ruleset": ruleset} for ruleset in _RULESETS},
    **{part: {part: True} for part in _PARTS},
    **{name: {"reveal_roles": name.partition("=")[2]} for name in _REVEALS},
}
_NAMES = {"colony_side": "the Colony's side", "federation": "the Federation", "cima": "Cima"}


def _play(lab: Lab, agents: str, rules: str, players: int, games: int | None = None) -> Sample:
    options = _OPTIONS[rules] | {"num_players": players}
    return lab.play(f"{agents}/{players}/{rules}", agents, options, games)


def _tables(
    lab: Lab, all_rules: tuple[str, ...], all_agents: tuple[str, ...] = PLAYERS
) -> Iterator[tuple[Plain, Sample]]:
    for agents in all_agents:
        for rules in all_rules:
            for players in ROLE_COUNTS:
                keys = {"agents": agents, "rules": rules, "players": players}
                yield keys, _play(lab, agents, rules, players)


def _against_basic(
    lab: Lab, all_rules: tuple[str, ...], all_agents: tuple[str, ...]
) -> pl.DataFrame:
    return frame_of(
        keys | sample.outcome_row(outcome, _play(lab, keys["agents"], "basic", keys["players"]))
        for keys, sample in _tables(lab, all_rules, all_agents)
        for outcome in Outcome.ids()
    )


def claims(lab: Lab, agents: str, games: int) -> list[Claim]:
    samples = {rules: _play(lab, agents, rules, _USUAL_SIZE, games) for rules in _RULESETS}
    return signed_claims(
        {
            f"the Federation's lead over the Colony's side, {rules}": paired_difference(
                sample.won("federation"), sample.won("colony_side")
            )
            for rules, sample in samples.items()
        }
    )


def report(lab: Lab) -> Report:
    factions = frame_of(
        keys | sample.outcome_row(outcome)
        for keys, sample in _tables(lab, (*_RULESETS, *_PARTS))
        for outcome in Outcome.ids()
    )
    by_role = frame_of(
        keys | row for keys, sample in _tables(lab, (*_RULESETS, *_PARTS)) for row in _roles(sample)
    )
    by_seat = frame_of(
        keys | row for keys, sample in _tables(lab, _RULESETS) for row in _seats(sample)
    )
    length = frame_of(keys | _length(sample) for keys, sample in _tables(lab, _RULESETS))
    parts = _against_basic(lab, (*_PARTS, "full"), PLAYERS)
    reveals = _against_basic(lab, _REVEALS, ("scripted",))
    answer = [
        _who_wins(factions, "scripted"),
        _by_size(factions),
        _who_wins(factions, "random"),
        _largest_change(parts, "Of the full game and its parts"),
        _largest_change(reveals, "Of the ways to reveal roles"),
    ]
    sections = [
        _factions_section(factions, by_role),
        _parts_section(parts),
        _seats_section(by_seat),
        _length_section(length),
        _reveal_section(reveals),
    ]
    return Report("Which faction wins?", answer, sections)


def _roles(sample: Sample) -> Iterator[Plain]:
    won = sample.seats("won")
    for role in Role.ids():
        if (holds := sample.seats(pl.col("role") == role)).any():
            interval = share((won & holds).sum(1), holds.sum(1))
            yield {"role": role, **columns("rate", interval), **noted(len(won))}


def _seats(sample: Sample) -> Iterator[Plain]:
    won = sample.seats("won")
    games, players = np.arange(len(won)), won.shape[1]
    colony = sample.seats(pl.col("role") == "colony").argmax(axis=1)
    for role in Role.ids()[1:]:
        holds = sample.seats(pl.col("role") == role)
        for step in range(1, players) if holds.any() else ():
            seat = games, (colony + step) % players
            cell, keys = won[seat][holds[seat]], {"role": role, "seats_after_the_colony": step}
            yield keys | columns("rate", rate(cell)) | noted(len(cell))


def _length(sample: Sample) -> Plain:
    died_in = sample.seats("died_in_round")
    unplayed = (died_in > 0) & (sample.seats("turns") == 0)
    early = (died_in > 0) & (died_in <= 2)
    return {
        **columns("turns", sample.mean("turns")),
        **columns("rounds", sample.mean("rounds")),
        **columns("death_before_a_turn_rate", rate(unplayed.sum(axis=1) > 0)),
        **columns("death_by_round_2_rate", rate(early.sum(axis=1) > 0)),
    }


def _who_wins(factions: pl.DataFrame, agents: str) -> str:
    rows = ranked(factions.filter(agents=agents, rules="basic", players=_USUAL_SIZE), "rate")
    rates = joined([f"{_NAMES[row['outcome']]} {say(row, 'rate')}" for row in rows])
    return f"Among seven {agents} players of the basic game, the wins go to {rates}."


def _by_size(factions: pl.DataFrame) -> str:
    usual = factions.filter(agents="scripted", rules="basic")
    ranges = []
    for outcome, name in _NAMES.items():
        most, *_, least = ranked(usual.filter(outcome=outcome), "rate")
        ranges.append(
            f"{name} from {percent(least['rate'])} with {least['players']} players "
            f"to {percent(most['rate'])} with {most['players']}"
        )
    return f"Over the table sizes, scripted win rates run for {'; for '.join(ranges)}."


def _largest_change(changes: pl.DataFrame, opening: str) -> str:
    if not (rows := established(changes.filter(agents="scripted", players=_USUAL_SIZE))):
        return f"{opening}, none has an established effect on seven scripted players."
    row = rows[0]
    return (
        f"{opening}, {row['rules']} moves a win rate most among seven scripted players: "
        f"{say(row, 'difference')} for {_NAMES[row['outcome']]}."
    )


def _factions_section(factions: pl.DataFrame, by_role: pl.DataFrame) -> Section:
    text = (
        "A faction's rate is its share of games. A role's rate is the chance of one player who is "
        "dealt it. The two differ only with eight players, where at most one of two Cimas wins."
    )
    rulesets = factions.filter(pl.col("rules").is_in(_RULESETS))
    charts = [
        Chart(
            f"factions_{agents}",
            f"Who wins, among {agents} players",
            rulesets.filter(agents=agents),
            "rate",
            "share of games",
            "players",
            "outcome",
            "rules",
        )
        for agents in PLAYERS
    ]
    tables = [Table("factions", "By faction", factions), Table("roles", "Per player", by_role)]
    return Section("Factions and roles", [text], charts, tables)


def _change_chart(name: str, title: str, changes: pl.DataFrame) -> Chart:
    scripted, label = changes.filter(agents="scripted"), "change from basic, points"
    return Chart(name, title, scripted, "difference", label, "players", "outcome", "rules")


def _parts_section(parts: pl.DataFrame) -> Section:
    text = "Each part is added to the basic game by itself, and compared with it on the same seeds."
    chart = _change_chart("parts", "What the full game changes for scripted players", parts)
    return Section("The parts of the full game", [text], [chart], [Table("parts", "Parts", parts)])


def _seats_section(by_seat: pl.DataFrame) -> Section:
    text = "The Colony plays first. Seats are counted from him in the order of play."
    chart = Chart(
        "seats",
        "A player's chance by seat, with seven players of the basic game",
        by_seat.filter(rules="basic", players=_USUAL_SIZE),
        "rate",
        "chance to win",
        "seats_after_the_colony",
        "role",
        "agents",
    )
    return Section("Seats", [text], [chart], [Table("seats", "By seat", by_seat)])


def _length_section(length: pl.DataFrame) -> Section:
    usual = only(length, agents="scripted", rules="basic", players=_USUAL_SIZE)
    text = (
        f"A basic game of seven scripted players lasts {say(usual, 'turns')} turns. In "
        f"{say(usual, 'death_before_a_turn_rate')} of them somebody dies before his first turn, "
        f"and in {say(usual, 'death_by_round_2_rate')} by the end of round 2."
    )
    charts = [
        Chart(name, title, length, value, label, "players", "agents", "rules")
        for name, title, value, label in (
            ("length", "Game length", "turns", "turns"),
            ("deaths", "Somebody dies by round 2", "death_by_round_2_rate", "share of games"),
        )
    ]
    return Section("Length and early deaths", [text], charts, [Table("length", "Length", length)])


def _reveal_section(reveals: pl.DataFrame) -> Section:
    text = (
        "With team, teammates know each other; with all, no role is secret. A faction that loses "
        "by it is one that secrecy helps. Random players ignore roles, so only scripted ones play."
    )
    chart = _change_chart("reveal", "What revealing the roles changes", reveals)
    return Section("Hidden roles", [text], [chart], [Table("reveal", "Revealed roles", reveals)])
