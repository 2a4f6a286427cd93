"""BANG!: how often a nuke check explodes, by the deck and in play."""

import statistics
from collections.abc import Iterator

import polars as pl

from bangsim.content.cards import Card
from bangsim.content.faces import FACE_NAMES, faces_for
from bangsim.options import Options
from bangsim.rows import title_of
from bangsim.tally import Cause
from simcore.game import Plain
from simcore.play.match import Match
from simcore.setup import Setup
from tablesim.experiments.reports.content import Chart, Section, Table, columns, percent
from tablesim.experiments.reports.wording import TOO_FEW, UNDECIDED, Wording
from tablesim.experiments.stats.estimates import (
    FEWEST_GAMES,
    contribution,
    ratio,
    share,
    true_spread,
)
from tablesim.experiments.stats.intervals import Interval
from tablesim.experiments.studies.names import cards_of
from tablesim.experiments.studies.skill import Claim
from tablesim.experiments.studies.variants import (
    Lab,
    Sample,
    established,
    frame_of,
    noted,
    only,
    ranked,
    tested,
)

CLAIM, ALL_FACES_EQUAL = 1 / 8, 8 / 52
MARGIN = 0.005  # a rate this near to the claim agrees with it
_FACE_TABLES = ("one_eighth", "even")
_SHUFFLES = 12
_GAMES_DIVISOR = 6  # each shuffle gets this part of the games
DECKS: dict[str, Plain] = {
    f"{faces}/{name}": {"faces": faces, **options}
    for faces in _FACE_TABLES
    for name, options in (
        ("basic", {}),
        ("full", {"ruleset": "full"}),
        ("shuffled", {"shuffle_faces": True}),
    )
}
USUAL, EVEN = "one_eighth/basic", "even/basic"
_CAUSES = {
    "plain": "cards kept out of the deck",
    **{cause: cause for cause in Cause.ids() if cause != "plain"},
}
_FACES = {"one_eighth": ("default deck", "預設牌組"), "even": ("author's deck", "作者的牌組")}
_VERDICTS = {
    "1 in 8": ("1 in 8", "符合1/8"),
    "above 1 in 8": ("above 1 in 8", "高於1/8"),
    "below 1 in 8": ("below 1 in 8", "低於1/8"),
}


def learn_names(say: Wording) -> None:
    say.learn(_FACES, "faces")
    say.learn(_VERDICTS, "verdict")
    shuffled = say("shuffled each game", "每局重排")
    for deck in DECKS:
        faces, rules = deck.split("/")
        parts = [
            say.name("faces", faces),
            shuffled if rules == "shuffled" else say.name("rules", rules),
        ]
        name = say(", ", "，").join(parts)
        say.learn({deck: name}, "deck")
        claim = say("the rate ({name})", "爆炸率（{name}）", name=name)
        say.learn({f"the rate with {deck}": claim}, "claim")
    for id, name in _CAUSES.items():
        kind = "event" if id in ("loyalty", "misfortune") else "character"
        plain = say("cards that are out of the deck", "不在牌庫中的牌")
        say.learn({name: plain if id == "plain" else say.name(kind, id)}, "cause")
    for number in range(1, _SHUFFLES + 1):
        say.learn({f"table {number}": say("shuffle {n}", "洗法{n}", n=number)}, "table")


def play(lab: Lab, agents: str, deck: str = USUAL, games: int | None = None) -> Sample:
    return lab.play(f"{agents}/{deck}", agents, DECKS[deck], games)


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
    nukes = (faces[title] for title in faces if options.catalog.cards[title].model == Card.NUKE)
    nuke = statistics.fmean(
        cards if options.shuffle_faces else [face in fatal for copies in nukes for face in copies]
    )
    return {
        "cards": len(cards),
        "fatal_cards": sum(cards),
        "deck_share": sum(cards) / len(cards),
        "check_share": (sum(cards) - nuke) / (len(cards) - 1),
    }


def rates(lab: Lab) -> pl.DataFrame:
    rows = []
    for agents in lab.lineups:
        for deck, options in DECKS.items():
            sample = play(lab, agents, deck)
            _, interval, judged = _claim(deck, sample)
            rows.append(
                {"deck": deck, "agents": agents, **exact_shares(lab.options | options)}
                | {"checks": sample.result.totals["nuke_checks"], **columns("rate", interval)}
                | {"verdict": judged}
            )
    return frame_of(rows)


def causes(lab: Lab) -> pl.DataFrame:
    return frame_of(
        {"deck": deck, "agents": agents, **row}
        for agents in lab.lineups
        for deck, options in DECKS.items()
        for row in _causes(
            play(lab, agents, deck), exact_shares(lab.options | options)["check_share"]
        )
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
    for index, faces in enumerate(_FACE_TABLES):
        estimates = []
        for number in range(_SHUFFLES):
            sample = lab.play(
                f"{lab.main}/{faces}/table-{number + 1}",
                lab.main,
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
    setup = Setup(lab.game, lab.options | {"faces": faces, "shuffle_faces": True})
    game, by_title = Match(setup, lab.seed, number).table, list(cards_of(setup))
    table: dict[str, list[str]] = {}
    for card in range(game.num_cards):
        table.setdefault(by_title[title_of(game, card)], []).append(FACE_NAMES[game.face[card]])
    return table


def answer(lab: Lab, rates: pl.DataFrame, causes: pl.DataFrame) -> list[str]:
    say = lab.say
    even, usual = (only(rates, deck=deck, agents=lab.main) for deck in (EVEN, USUAL))
    random_even, random_usual = (only(rates, deck=deck, agents="random") for deck in (EVEN, USUAL))
    full = only(rates, deck="one_eighth/full", agents=lab.main)
    return [
        _plain_answer(say, even, usual),
        say(
            "The author's deck, with suits and ranks spread evenly, has {fatal} cards in {cards} "
            "that set the nuke off ({share}). In {who} play {rate}.",
            "作者的牌組把花色與數字平均分配，{cards}張中有{fatal}張會引爆核彈（{share}）。"
            "{who}玩家的對局中，{rate}。",
            who=lab.who,
            fatal=even["fatal_cards"],
            cards=even["cards"],
            share=percent(even["deck_share"]),
            rate=_judged(say, even),
        ),
        say(
            "In the default deck, {share} of the cards that a check can turn set it off. In "
            "{who} play {rate}. In the full game {full}.",
            "預設牌組中，檢定可能翻到的牌有{share}會引爆核彈。"
            "{who}玩家的對局中，{rate}。完整規則下，{full}。",
            who=lab.who,
            share=percent(usual["check_share"]),
            rate=_judged(say, usual),
            full=_judged(say, full),
        ),
        say(
            "Random players get {even} with the author's deck, and {usual} with the default one.",
            "隨機玩家用作者的牌組是{even}，用預設牌組是{usual}。",
            even=say.figure(random_even, "rate", 2),
            usual=say.figure(random_usual, "rate", 2),
        ),
        say(
            "What moves {who} play away from the default deck's share? In the basic game: "
            "{basic}. In the full game: {full}.",
            "是什麼讓{who}玩家的爆炸率偏離預設牌組的比例？基本規則：{basic}。完整規則：{full}。",
            who=lab.who,
            basic=_clear_causes(lab, causes, USUAL),
            full=_clear_causes(lab, causes, "one_eighth/full"),
        ),
    ]


def _plain_answer(say: Wording, even: Plain, usual: Plain) -> str:
    verdict = say("These games are too few to be sure.", "局數太少，還不能確定。")
    if even["verdict"] not in (UNDECIDED, TOO_FEW):
        verdict = say("Yes.", "是的。") if even["verdict"] == "1 in 8" else say("No.", "不是。")
    odds = say(
        "With a deck made as the game's author describes, {even}. With our default deck, which is "
        "arranged to give 1 in 8, {usual}.",
        "照遊戲作者的說明製作的牌組，{even}。我們的預設牌組是特意為1/8而排的，{usual}。",
        even=_odds(say, even["rate"]),
        usual=_odds(say, usual["rate"]),
    )
    return say.sentences(verdict, odds)


def _odds(say: Wording, rate: float) -> str:
    if not rate > 0:
        return say("no nuke exploded", "沒有核彈爆炸")
    return say("the nuke explodes 1 time in {n:.1f}", "每{n:.1f}次檢定爆炸1次", n=1 / rate)


def _judged(say: Wording, row: Plain) -> str:
    side = say("above", "高於") if row["rate"] > CLAIM else say("below", "低於")
    words = "which is {side} 1 in 8 by more than {margin}", "{side}1/8超過{margin}"
    if row["verdict"] == TOO_FEW:
        words = "but too few games have a check to say more", "但有檢定的對局太少，無法判斷"
    elif row["verdict"] == "1 in 8":
        words = "which is 1 in 8 to within {margin}", "與1/8相差不到{margin}"
    elif row["verdict"] == UNDECIDED and row["rate_low"] <= CLAIM <= row["rate_high"]:
        words = (
            "which may or may not be within {margin} of 1 in 8",
            "還不能判斷是否與1/8相差不到{margin}",
        )
    elif row["verdict"] == UNDECIDED:
        words = (
            "which is {side} 1 in 8, but perhaps by less than {margin}",
            "{side}1/8，但差距可能不到{margin}",
        )
    verdict, rate = say(*words, side=side, margin=say.size(MARGIN)), say.figure(row, "rate", 2)
    words = "{rate} of checks explode, {verdict}", "{rate}的檢定會爆炸，{verdict}"
    return say(*words, rate=rate, verdict=verdict)


def _clear_causes(lab: Lab, causes: pl.DataFrame, deck: str) -> str:
    say = lab.say
    rows = established(causes.filter(deck=deck, agents=lab.main), "contribution")
    parts = [
        say(", ", "，").join([say.named(row, "cause"), say.effect(row, "contribution", 2)])
        for row in rows
    ]
    return say.clauses(parts) or say("no cause is established", "沒有已確立的原因")


def _marks(say: Wording) -> dict[str, float]:
    claim, even = say("the claim, 1 in 8", "宣稱的1/8"), say("8 cards in 52", "52張中的8張")
    return {claim: CLAIM, even: ALL_FACES_EQUAL}


def _label(say: Wording) -> str:
    return say("checks that explode", "會爆炸的檢定")


def rates_section(say: Wording, rates: pl.DataFrame, players: int) -> Section:
    text = [
        say(
            "Whoever holds the nuke turns a card, which is a check. Spades 2 to 9 set it off. The "
            "game's author says that this happens 1 time in 8, and also that suits and ranks are "
            "spread evenly, which makes it 8 cards in 52. The author's deck follows those "
            "instructions, and the default deck keeps the claim. Each is also played with its "
            "suits and ranks shuffled onto the cards anew each game.",
            "持有核彈的人要翻一張牌檢定，黑桃2到9會引爆。遊戲作者說機率是1/8，又說花色與數字要平均分配，"
            "但那樣會是52張中的8張。「作者的牌組」依照他的做法，「預設牌組」則維持1/8。"
            "兩者也都試了每局把花色與數字重新排到牌上的玩法。",
        ),
        say(
            "The rate expected from the deck leaves out the nuke itself, which a check cannot "
            "turn. A rate counts as 1 in 8 if its whole interval "
            "lies between {low} and {high}, and as above or below if all of it lies outside. All "
            "games have {players} players.",
            "依牌組的理論值不含核彈本身，因為檢定翻不到它。"
            "整個區間都落在{low}與{high}之間，才算符合1/8；整個區間都在其外，"
            "才算高於或低於。所有對局都是{players}人。",
            low=percent(CLAIM - MARGIN),
            high=percent(CLAIM + MARGIN),
            players=players,
        ),
    ]
    title = say("How often a nuke check explodes", "核彈檢定的爆炸率")
    chart = Chart(
        "rates",
        title,
        rates,
        "rate",
        _label(say),
        "deck",
        "agents",
        marks=_marks(say),
        beside="check_share",
    )
    heading = say("The claim, the deck and play", "宣稱、牌組與實戰")
    return Section(heading, text, [chart], [Table("rates", title, rates)])


def causes_section(say: Wording, causes: pl.DataFrame) -> Section:
    text = [
        say(
            "Each check is put down to the first of these that applies. Under the event Loyalty "
            "every card is a heart, and under Misfortune a spade. Chuek Keith turns two cards and "
            "picks one. Seabook Arno may check with cards of his hand. Cima Garahau chooses the "
            "card that goes back on the deck.",
            "每次檢定都歸給下列第一個適用的原因。事件「忠誠」讓每張牌都算紅心，「厄運」則都算黑桃。"
            "Chuek Keith翻兩張選一張。Seabook Arno可以用手牌檢定。"
            "Cima Garahau會挑選放回牌庫頂的牌。",
        ),
        say(
            "Any other check turns a card that nobody chose. It still departs from the deck's "
            "share, because the cards that lie on tables and in hands are not a fair sample. The "
            "effects add up to the difference between the rate in play and the deck's share.",
            "其餘的檢定翻到的是沒有人挑過的牌，但仍會偏離牌組的比例，因為留在桌上與手中的牌並不是隨機的樣本。"
            "各項影響加起來，就是實戰爆炸率與牌組比例的差。",
        ),
    ]
    title = say("Why play departs from the deck", "實戰為何偏離牌組")
    chart = Chart(
        "causes",
        title,
        causes.filter(pl.col("deck").is_in([USUAL, "one_eighth/full"])),
        "contribution",
        say("effect on the rate, in points", "對爆炸率的影響（百分點）"),
        "cause",
        "agents",
        "deck",
    )
    return Section(title, text, [chart], [Table("causes", say("Causes", "原因"), causes)])


def spread_section(lab: Lab, tables: pl.DataFrame, spreads: dict[str, float]) -> Section:
    say = lab.say
    text = say(
        "Whoever makes the cards decides which card bears which suit and rank. Here the same ones "
        "are shuffled onto the cards {times} times, and {who} players play with each result.",
        "哪張牌印哪個花色與數字，由做牌的人決定。這裡把同一批花色與數字重排到牌上{times}次，各由{who}玩家來玩。",
        who=lab.who,
        times=_SHUFFLES,
    )
    ranges = [_range(say, tables.filter(faces=faces), spread) for faces, spread in spreads.items()]
    title = say("The same suits and ranks on other cards", "同樣的花色與數字，排在別的牌上")
    chart = Chart("spread", title, tables, "rate", _label(say), "table", "faces", marks=_marks(say))
    table = Table("spread", say("Each shuffle", "各種洗法"), tables)
    return Section(
        say("Other ways to print the cards", "其他的印牌方式"), [text, *ranges], [chart], [table]
    )


def _range(say: Wording, tables: pl.DataFrame, spread: float) -> str:
    highest, *_, lowest = ranked(tables, "rate")
    words = "That is no more than chance would give.", "這不超過誤差本身造成的差異。"
    if any(row.get("note") for row in tables.to_dicts()):
        words = "There are too few games to tell that from chance.", "局數太少，無法與誤差區分。"
    elif spread > 0:
        words = "Less chance, its standard deviation is {size}.", "扣除誤差後，標準差是{size}。"
    measured = say(
        "With those of the {faces}, the rate runs from {low} to {high}.",
        "用{faces}的花色與數字，爆炸率從{low}到{high}。",
        faces=say.named(lowest, "faces"),
        low=percent(lowest["rate"]),
        high=percent(highest["rate"]),
    )
    return say.sentences(measured, say(*words, size=say.size(spread)))
