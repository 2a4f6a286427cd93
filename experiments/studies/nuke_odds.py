"""BANG!: how often a nuke check explodes, by the deck and in play."""

import statistics
from collections.abc import Iterator

import polars as pl

from bangsim.content.cards import Card
from bangsim.content.faces import FACE_NAMES, faces_for
from bangsim.options import Options
from bangsim.tally import Cause
from simcore.game import Plain
from simcore.play.match import Match
from simcore.setup import Setup
from tablesim.experiments.reports.content import (
    Chart,
    Section,
    Table,
    columns,
    joined,
    percent,
    say,
)
from tablesim.experiments.stats.estimates import (
    FEWEST_GAMES,
    contribution,
    ratio,
    share,
    true_spread,
)
from tablesim.experiments.stats.intervals import Interval
from tablesim.experiments.studies.lab import (
    PLAYERS,
    TOO_FEW,
    Lab,
    Sample,
    established,
    frame_of,
    noted,
    only,
    ranked,
    tested,
)
from tablesim.experiments.studies.skill import UNDECIDED, Claim

CLAIM, ALL_FACES_EQUAL, MARGIN = 1 / 8, 8 / 52, 0.005
TABLES = ("one_eighth", "even")
_SHUFFLES, _GAMES_DIVISOR = 12, 6
_DECKS: dict[str, Plain] = {
    f"{faces}/{name}": {"faces": faces, **options}
    for faces in TABLES
    for name, options in (
        ("basic", {}),
        ("full", {"ruleset": "full"}),
        ("shuffled", {"shuffle_faces": True}),
    )
}
USUAL, EVEN = "one_eighth/basic", "even/basic"
_MARKS = {"the claim, 1 in 8": CLAIM, "8 faces of 52": ALL_FACES_EQUAL}
_CAUSES = {
    "plain": "cards kept out of the deck",
    **{cause: cause for cause in Cause.ids() if cause != "plain"},
}


def play(lab: Lab, agents: str, deck: str = USUAL, games: int | None = None) -> Sample:
    return lab.play(f"{agents}/{deck}", agents, _DECKS[deck], games)


def per_check(sample: Sample) -> Interval:
    return share(sample["nuke_explosions"], sample["nuke_checks"])


def verdict(interval: Interval, games: int) -> str:
    """Equivalence needs the whole interval inside the margin; a departure, all of it outside."""
    if games < FEWEST_GAMES:
        return TOO_FEW
    if interval.low > CLAIM + MARGIN:
        return "above 1 in 8"
    if interval.high < CLAIM - MARGIN:
        return "below 1 in 8"
    is_inside = interval.low >= CLAIM - MARGIN and interval.high <= CLAIM + MARGIN
    return "1 in 8" if is_inside else UNDECIDED


def claims(lab: Lab, agents: str, games: int) -> list[Claim]:
    return [_claim(deck, play(lab, agents, deck, games)) for deck in (USUAL, EVEN)]


def _claim(deck: str, sample: Sample) -> Claim:
    rate = per_check(sample)
    return Claim(f"the rate with {deck}", rate, verdict(rate, sample.games_with("nuke_checks")))


def exact_shares(given: Plain) -> Plain:
    """Of all cards, and of those that a check can turn: the nuke itself lies on the table."""
    options = Options.parse(given, "option")
    fatal = {FACE_NAMES.index(f"S{rank}") for rank in options.nuke_ranks}
    faces = faces_for(options.catalog.cards, options.deck, options.faces)
    cards = [face in fatal for copies in faces.values() for face in copies]
    nuke = statistics.fmean(
        cards if options.shuffle_faces else [face in fatal for face in faces[Card.NUKE]]
    )
    return {
        "cards": len(cards),
        "fatal_cards": sum(cards),
        "deck_share": sum(cards) / len(cards),
        "check_share": (sum(cards) - nuke) / (len(cards) - 1),
    }


def rates(lab: Lab) -> pl.DataFrame:
    rows = []
    for agents in PLAYERS:
        for deck, options in _DECKS.items():
            sample = play(lab, agents, deck)
            _, interval, judged = _claim(deck, sample)
            rows.append(
                {"deck": deck, "agents": agents, **exact_shares(options)}
                | {"checks": sample.result.totals["nuke_checks"], **columns("rate", interval)}
                | {"verdict": judged}
            )
    return frame_of(rows)


def causes(lab: Lab) -> pl.DataFrame:
    return frame_of(
        {"deck": deck, "agents": agents, **row}
        for agents in PLAYERS
        for deck, options in _DECKS.items()
        for row in _causes(play(lab, agents, deck), exact_shares(options)["check_share"])
    )


def _causes(sample: Sample, expected: float) -> Iterator[Plain]:
    """The contributions add up to the rate in play minus `expected`."""
    all_checks = sample["nuke_checks"]
    for cause, name in _CAUSES.items():
        checks, explosions = sample[f"checks_by_{cause}"], sample[f"explosions_by_{cause}"]
        if checks.any() or cause == "plain":
            yield {
                "cause": name,
                "checks": int(checks.sum()),
                **columns("rate", share(explosions, checks)),
                **tested("contribution", contribution(explosions, checks, expected, all_checks)),
                **noted(int((checks > 0).sum())),
            }


def shuffled_tables(lab: Lab) -> tuple[pl.DataFrame, dict[str, float]]:
    """The rate with each of several fixed tables, and its true spread for each set of faces."""
    rows, spreads = [], {}
    for index, faces in enumerate(TABLES):
        estimates = []
        for number in range(_SHUFFLES):
            sample = lab.play(
                f"scripted/{faces}/table-{number + 1}",
                "scripted",
                {"faces": _shuffled_table(lab, faces, number)},
                max(2, lab.games // _GAMES_DIVISOR),
                fresh=1 + index * _SHUFFLES + number,  # so that their errors are independent
            )
            estimates.append(ratio(sample["nuke_explosions"], sample["nuke_checks"]))
            rows.append(
                {"faces": faces, "table": f"table {number + 1}"}
                | columns("rate", per_check(sample))
                | noted(sample.games_with("nuke_checks"))
            )
        spreads[faces] = true_spread(estimates)
    return frame_of(rows), spreads


def _shuffled_table(lab: Lab, faces: str, number: int) -> dict[str, list[str]]:
    """The faces that `shuffle_faces` deals in one game."""
    game = Match(Setup(lab.game, {"faces": faces, "shuffle_faces": True}), lab.seed, number).table
    table: dict[str, list[str]] = {}
    for card in range(game.num_cards):
        table.setdefault(Card(game.kind[card]).id, []).append(FACE_NAMES[game.face[card]])
    return table


def answer(rates: pl.DataFrame, causes: pl.DataFrame) -> list[str]:
    even, usual = (only(rates, deck=deck, agents="scripted") for deck in (EVEN, USUAL))
    random_even, random_usual = (only(rates, deck=deck, agents="random") for deck in (EVEN, USUAL))
    full = only(rates, deck="one_eighth/full", agents="scripted")
    return [
        "A deck made to the post's instructions, with the faces spread evenly, has "
        f"{even['fatal_cards']} fatal cards in {even['cards']} ({percent(even['deck_share'])}, or "
        f"1 in {1 / even['deck_share']:.1f}). In scripted play {say(even, 'rate', 2)} of its "
        f"checks explode: {_judged(even)}.",
        f"The default deck is built to give the claim: {percent(usual['check_share'])} of the "
        f"cards that a check can turn are fatal. In scripted play {say(usual, 'rate', 2)} of "
        f"checks explode: {_judged(usual)}. In the full game it is {say(full, 'rate', 2)}: "
        f"{_judged(full)}.",
        f"Random players get {say(random_even, 'rate', 2)} with the even deck and "
        f"{say(random_usual, 'rate', 2)} with the default one.",
        f"What moves scripted play away from the default deck's share: in the basic game, "
        f"{_clear_causes(causes, USUAL)}; in the full game, "
        f"{_clear_causes(causes, 'one_eighth/full')}.",
    ]


def _judged(row: Plain) -> str:
    margin = f"{100 * MARGIN:g} points"
    if row["verdict"] == UNDECIDED and not row["rate_low"] <= CLAIM <= row["rate_high"]:
        side = "above" if row["rate"] > CLAIM else "below"
        return f"that is {side} 1 in 8, but perhaps by less than the margin of {margin}"
    return {
        TOO_FEW: f"{TOO_FEW} have a check to say more",
        UNDECIDED: f"too few checks to say whether that is within {margin} of 1 in 8",
        "1 in 8": f"that is 1 in 8, within the margin of {margin}",
    }.get(row["verdict"], f"that is {row['verdict']} by more than the margin of {margin}")


def _clear_causes(causes: pl.DataFrame, deck: str) -> str:
    rows = established(causes.filter(deck=deck, agents="scripted"), "contribution")
    words = [f"{row['cause']} {say(row, 'contribution', 2)}" for row in rows]
    return joined(words, "nothing that these games establish")


def rates_section(rates: pl.DataFrame) -> Section:
    text = [
        "Spades 2 to 9 set the nuke off. The post that describes the game says that this happens "
        "1 time in 8, and also that suits and ranks are spread evenly, which makes it 8 faces of "
        "52. The table of faces named even follows the instructions; one_eighth, the default, "
        "keeps the claim. In the shuffled variants of the basic game the faces are dealt to the "
        "cards anew in each game.",
        "The deck share counts all cards. The check share leaves out the nuke being checked. A "
        f"rate counts as 1 in 8 if its whole interval lies between {percent(CLAIM - MARGIN)} and "
        f"{percent(CLAIM + MARGIN)}, and as above or below if all of it lies outside. All games "
        "have seven players.",
    ]
    title, label = "How often a nuke check explodes", "explosions per check"
    chart = Chart(
        "rates", title, rates, "rate", label, "deck", "agents", marks=_MARKS, beside="check_share"
    )
    return Section("The claim, the deck and play", text, [chart], [Table("rates", "Rates", rates)])


def causes_section(causes: pl.DataFrame) -> Section:
    text = [
        "Each check is put down to the first of these that applies. Under loyalty every card is a "
        "heart, and under misfortune a spade. keith turns two cards and picks one; seabook may "
        "check with hand cards; garahau chooses the card that goes back on the deck.",
        "Any other check turns a card that nobody chose. It still departs from the deck's share, "
        "because the cards that lie on tables and in hands are not a fair sample of the faces. "
        "The contributions add up to the rate in play minus the check share.",
    ]
    chart = Chart(
        "causes",
        "Why play departs from the default deck",
        causes.filter(pl.col("deck").is_in([USUAL, "one_eighth/full"])),
        "contribution",
        "contribution to the rate per check, points",
        "cause",
        "agents",
        "deck",
    )
    return Section("Why play differs", text, [chart], [Table("causes", "Causes", causes)])


def spread_section(tables: pl.DataFrame, spreads: dict[str, float]) -> Section:
    text = [
        "Whoever makes the cards decides which card bears which face. Here the same faces are "
        f"shuffled onto the cards {_SHUFFLES} times, and scripted players play with each table."
    ]
    for faces, spread in spreads.items():
        highest, *_, lowest = ranked(tables.filter(faces=faces), "rate")
        true = (
            f"Less the noise of sampling, its standard deviation is {100 * spread:.1f} points."
            if spread > 0
            else "That is no more than the noise of sampling."
        )
        if any(row.get("note") for row in tables.filter(faces=faces).to_dicts()):
            true = f"There are {TOO_FEW} to tell that from the noise of sampling."
        text.append(
            f"With the {faces} faces the rate runs from {percent(lowest['rate'])} to "
            f"{percent(highest['rate'])}. {true}"
        )
    title, label = "The same faces on other cards", "explosions per check"
    chart = Chart("spread", title, tables, "rate", label, "table", "faces", marks=_MARKS)
    return Section("Other tables of faces", text, [chart], [Table("spread", "By table", tables)])
