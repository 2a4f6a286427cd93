"""Drako: who wins, how games end, and what each rule is worth."""

from collections import Counter

import polars as pl

from drakosim.content.cards import DWARF_DECK
from drakosim.options import DRAGON_LIFE, DWARF_LIFE
from simcore.game import Plain
from tablesim.experiments.reports.content import (
    Chart,
    Report,
    Section,
    Table,
    columns,
    joined,
    say,
)
from tablesim.experiments.stats.estimates import FEWEST_GAMES, paired_difference, rate
from tablesim.experiments.studies.lab import (
    PLAYERS,
    TOO_FEW,
    Lab,
    Sample,
    frame_of,
    is_established,
    only,
    ranked,
)
from tablesim.experiments.studies.skill import Claim, signed_claims

GAME = "drako"
GAMES, STRONGER_GAMES = 80_000, 1000
_ENDINGS = {
    "dragon killed": pl.col("outcome") == "dwarves",
    "dragon outlasts the dwarves' cards": pl.col("escaped") > 0,
    "all dwarves killed": pl.col("slain") > 0,
}


def _without_nets() -> dict[str, int]:
    """The deck keeps its size, which is the game's clock."""
    deck: Counter[str] = Counter()
    for card, copies in DWARF_DECK.items():
        deck["+".join(part for part in card.split("+") if part != "net") or "move1"] += copies
    return dict(deck)


_RULES: dict[str, Plain] = {
    "no_fury": {"fury": False},
    "no_nets": {"dwarf_deck": _without_nets()},
    "opening_actions=0": {"opening_actions": 0},
    "opening_actions=2": {"opening_actions": 2},
    "free_setup": {"free_setup": True},
    "crossbow_blocked": {"crossbow_blocked": True},
}
_LIVES: dict[str, Plain] = {
    f"{part}={life + step}": {option: {part: life + step}}
    for option, lives in (("dragon_life", DRAGON_LIFE), ("dwarf_life", DWARF_LIFE))
    for part, life in lives.items()
    for step in (-1, 1)
}


def _play(lab: Lab, agents: str, change: str = "default", games: int | None = None) -> Sample:
    return lab.play(f"{agents}/{change}", agents, (_RULES | _LIVES).get(change, {}), games)


def claims(lab: Lab, agents: str, games: int) -> list[Claim]:
    usual = _play(lab, agents, games=games)
    dragon = usual.won("dragon")
    differences = {"the dragon's lead": paired_difference(dragon, usual.won("dwarves"))}
    for change in ("no_fury", "no_nets"):
        changed = _play(lab, agents, change, games).won("dragon")
        differences[f"the dragon's gain from {change}"] = paired_difference(changed, dragon)
    return signed_claims(differences)


def report(lab: Lab) -> Report:
    usual = {agents: _play(lab, agents) for agents in PLAYERS}
    sides = frame_of(
        {"agents": agents} | sample.outcome_row(side) | columns("turns", sample.mean("turns"))
        for agents, sample in usual.items()
        for side in lab.game.outcomes
    )
    endings = frame_of(
        {"agents": agents, "ending": ending, **columns("rate", rate(sample[happened]))}
        for agents, sample in usual.items()
        for ending, happened in _ENDINGS.items()
    )
    worth = frame_of(
        {"agents": agents, "change": change}
        | _play(lab, agents, change).outcome_row("dragon", sample)
        for agents, sample in usual.items()
        for change in _RULES | _LIVES
    )
    answer = [_who_wins(sides), _how_it_ends(endings), *_what_matters(worth)]
    sections = [_endings_section(sides, endings), _worth_section(worth)]
    return Report("Is Drako balanced?", answer, sections)


def _who_wins(sides: pl.DataFrame) -> str:
    scripted, random = (only(sides, agents=agents, outcome="dragon") for agents in PLAYERS)
    return (
        f"The dragon wins {say(scripted, 'rate')} of games between scripted players, "
        f"{_favourite(scripted)}. Between random players it wins {say(random, 'rate')}, "
        f"{_favourite(random)}."
    )


def _favourite(dragon: Plain) -> str:
    if dragon["games"] < FEWEST_GAMES:
        return f"in {TOO_FEW} to name a favourite"
    if dragon["rate_low"] > 0.5:
        return "so it is the favourite"
    return "so the dwarves are ahead" if dragon["rate_high"] < 0.5 else "which may be even"


def _how_it_ends(endings: pl.DataFrame) -> str:
    rows = ranked(endings.filter(agents="scripted"), "rate")
    ways = "; ".join(f"{row['ending']}, {say(row, 'rate')}" for row in rows)
    return f"Scripted games end like this: {ways}."


def _what_matters(worth: pl.DataFrame) -> list[str]:
    scripted = worth.filter(agents="scripted")
    rules = scripted.filter(pl.col("change").is_in(list(_RULES))).to_dicts()
    clear = [f"{r['change']} {say(r, 'difference')}" for r in rules if is_established(r)]
    unclear = [row["change"] for row in rules if not is_established(row)]
    lives = ranked(scripted.filter(pl.col("change").is_in(list(_LIVES))), "difference")
    lines = (
        ("Rules that change the dragon's chance in scripted play:", clear),
        ("No effect is established for", unclear),
    )
    return [
        " ".join(f"{words} {joined(names)}." for words, names in lines if names),
        f"One point of life moves it by between {say(lives[-1], 'difference')}, for "
        f"{lives[-1]['change']}, and {say(lives[0], 'difference')}, for {lives[0]['change']}.",
    ]


def _endings_section(sides: pl.DataFrame, endings: pl.DataFrame) -> Section:
    text = "The dwarves win by killing the dragon. The dragon wins in the other two ways."
    chart = Chart("endings", "How games end", endings, "rate", "share of games", "ending", "agents")
    tables = [
        Table("sides_won", "Win rates and length", sides),
        Table("endings", "Endings", endings),
    ]
    return Section("Who wins, and how", [text], [chart], tables)


def _worth_section(worth: pl.DataFrame) -> Section:
    lives = joined([f"{part} {life}" for part, life in (DRAGON_LIFE | DWARF_LIFE).items()])
    text = (
        "Each change is played on the same seeds as the default game and compared with it game by "
        "game. In no_nets the cards lose their net symbol, and the card that has no other becomes "
        f"move1. By default the dragon opens with 1 action, and life is {lives}."
    )
    label = "change in the dragon's win rate, points"
    charts = [
        Chart(
            name,
            title,
            worth.filter(pl.col("change").is_in(list(changes))),
            "difference",
            label,
            "change",
            "agents",
        )
        for name, title, changes in (
            ("rules", "What each rule is worth to the dragon", _RULES),
            ("life", "What a point of life is worth to the dragon", _LIVES),
        )
    ]
    return Section("What each rule is worth", [text], charts, [Table("worth", "Changes", worth)])
