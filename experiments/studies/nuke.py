"""BANG!: the nuke. Its odds are in `nuke_odds`; here is what becomes of it, and what it does."""

from collections.abc import Mapping

import polars as pl

from bangsim.content.characters import Outcome
from bangsim.content.faces import RANK_NAMES
from bangsim.tally import Fate
from simcore.game import Plain
from tablesim.experiments.reports.content import Chart, Report, Section, Table, columns, say
from tablesim.experiments.stats.estimates import rate, share
from tablesim.experiments.studies import nuke_odds
from tablesim.experiments.studies.lab import (
    PLAYERS,
    Lab,
    Sample,
    established,
    frame_of,
    noted,
    only,
)

GAME = "bang"
GAMES, STRONGER_GAMES = 60_000, 400
_SWEEP_DIVISOR = 4  # checks are rare, so the rates get more games than the sweeps
claims = nuke_odds.claims

_SPADES = (*RANK_NAMES[1:], RANK_NAMES[0])  # the first 8 are the default
_SWEEPS: dict[str, dict[int, Plain]] = {
    "fatal_spades": {count: {"nuke_ranks": _SPADES[:count]} for count in range(len(_SPADES) + 1)},
    "damage": {damage: {"nuke_damage": damage} for damage in range(7)},
}


def ideal_share(p: float, seat: int, players: int) -> float:
    """The chance that a lone, undisturbed nuke explodes `seat` seats after the one who laid it."""
    return p * (1 - p) ** seat / (1 - (1 - p) ** players)


def report(lab: Lab) -> Report:
    rates, causes = nuke_odds.rates(lab), nuke_odds.causes(lab)
    usual = {agents: nuke_odds.play(lab, agents) for agents in PLAYERS}
    fates, victims, toll = _fates(usual), _victims(usual), _toll(usual)
    sweeps = {name: _sweep(lab, name) for name in _SWEEPS}
    answer = [*nuke_odds.answer(rates, causes), _what_it_does(fates, toll), _whom_it_helps(sweeps)]
    sections = [
        nuke_odds.rates_section(rates),
        nuke_odds.causes_section(causes),
        nuke_odds.spread_section(*nuke_odds.shuffled_tables(lab)),
        _fates_section(fates, toll),
        _victims_section(victims),
        _sweeps_section(sweeps),
    ]
    return Report("Does the nuke explode 1 time in 8?", answer, sections)


def _fates(usual: Mapping[str, Sample]) -> pl.DataFrame:
    return frame_of(
        {"agents": agents, "fate": fate, "nukes": int(sample[f"nukes_{fate}"].sum())}
        | columns("share", share(sample[f"nukes_{fate}"], sample["nukes_laid"]))
        | noted(sample.games_with("nukes_laid"))
        for agents, sample in usual.items()
        for fate in Fate.ids()
    )


def _victims(usual: Mapping[str, Sample]) -> pl.DataFrame:
    players = usual["scripted"].result.options["num_players"]
    return frame_of(
        {"agents": agents, "seats_after_the_layer": seat}
        | columns("share", share(sample[f"explosions_at_{seat}"], sample["nukes_exploded"]))
        | {"ideal": ideal_share(nuke_odds.CLAIM, seat, players)}
        | noted(sample.games_with("nukes_exploded"))
        for agents, sample in usual.items()
        for seat in range(players)
    )


def _toll(usual: Mapping[str, Sample]) -> pl.DataFrame:
    return frame_of(
        {"agents": agents}
        | columns("nukes_per_game", sample.mean("nukes_laid"))
        | columns("games_with_explosion_rate", rate(sample["nuke_explosions"] > 0))
        | columns("kill_rate", share(sample["nuke_kills"], sample["nuke_explosions"]))
        | columns("deaths_share", share(sample["nuke_kills"], sample["deaths"]))
        | noted(sample.games_with("nuke_explosions"))
        for agents, sample in usual.items()
    )


def _sweep(lab: Lab, name: str) -> pl.DataFrame:
    rows, games = [], max(2, lab.games // _SWEEP_DIVISOR)
    for agents in PLAYERS:
        baseline = lab.play(f"{agents}/default", agents, {}, games)
        for value, options in _SWEEPS[name].items():
            sample = lab.play(f"{agents}/{name}={value}", agents, options, games)
            laid = sample.result.totals["nukes_laid"] / sample.result.games
            rows += [
                {"agents": agents, name: value, "nukes_per_game": laid}
                | sample.outcome_row(outcome, baseline)
                for outcome in Outcome.ids()
            ]
    return frame_of(rows)


def _what_it_does(fates: pl.DataFrame, toll: pl.DataFrame) -> str:
    exploded, kills = only(fates, agents="scripted", fate="exploded"), only(toll, agents="scripted")
    return (
        f"In scripted basic play {say(exploded, 'share')} of the nukes that are laid explode, and "
        f"{say(kills, 'kill_rate')} of explosions kill."
    )


def _whom_it_helps(sweeps: Mapping[str, pl.DataFrame]) -> str:
    parts = []
    for name, sweep in sweeps.items():
        rows = established(sweep.filter(agents="scripted"))
        parts.append(
            f"{name}={rows[0][name]} moves {rows[0]['outcome']} by {say(rows[0], 'difference')}"
            if rows
            else f"no effect of {name} is established"
        )
    return f"As for the largest change to a scripted win rate, {'; '.join(parts)}."


def _fates_section(fates: pl.DataFrame, toll: pl.DataFrame) -> Section:
    text = (
        "Every nuke that is laid in the basic game with the default deck, followed until it leaves "
        "the table. One that is discarded goes by a rule, such as the Colony's penalty for killing "
        "a Zeon. The kill rate is per explosion; the deaths share is the nuke's part of all deaths."
    )
    chart = Chart("fates", "How a nuke ends", fates, "share", "share of nukes", "fate", "agents")
    tables = [Table("fates", "Fates", fates), Table("toll", "Explosions and deaths", toll)]
    return Section("What becomes of a nuke", [text], [chart], tables)


def _victims_section(victims: pl.DataFrame) -> Section:
    layer = only(victims, agents="scripted", seats_after_the_layer=0)
    text = (
        "The one who lays a nuke checks it first. A lone, undisturbed nuke among n players goes "
        "off k seats after him with probability p(1-p)^k / (1-(1-p)^n); here p is 1/8 and n is 7. "
        f"That gives him {layer['ideal']:.1%} of the explosions, and in scripted play he gets "
        f"{say(layer, 'share')}. In play a nuke may be removed before it gets far, and it skips "
        "the dead and whoever holds the other nuke."
    )
    chart = Chart(
        "victims",
        "Explosions by seat, from the one who laid the nuke",
        victims,
        "share",
        "share of explosions",
        "seats_after_the_layer",
        "agents",
        beside="ideal",
    )
    return Section("Who gets blown up", [text], [chart], [Table("victims", "By seat", victims)])


def _sweeps_section(sweeps: Mapping[str, pl.DataFrame]) -> Section:
    text = (
        "The default is 8 fatal spades and 3 damage, and differences are from it, on the same "
        "seeds. Spades are added in the order 2 to 10, J, Q, K, A. The tables also show how "
        "many nukes are laid."
    )
    charts = [
        Chart(
            name,
            f"Win rates by the nuke's {name.replace('_', ' ')}",
            sweep.with_columns(pl.col("^difference.*$").fill_null(0)),
            "difference",
            "change from the default, points",
            name,
            "outcome",
            "agents",
        )
        for name, sweep in sweeps.items()
    ]
    tables = [Table(name, f"By {name.replace('_', ' ')}", sweep) for name, sweep in sweeps.items()]
    return Section("What the odds and the damage do", [text], charts, tables)
