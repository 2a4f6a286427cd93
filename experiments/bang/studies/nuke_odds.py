"""BANG!: how often a nuke check explodes, by the deck and in play."""

from collections.abc import Iterator

import polars as pl

from bangsim.tally import Cause
from simcore.game import Plain
from tablesim.experiments.bang.studies.nuke_decks import Faces
from tablesim.experiments.reports.content import Chart, Section, Table, columns
from tablesim.experiments.reports.wording import Wording
from tablesim.experiments.stats import claims
from tablesim.experiments.stats.estimates import contribution, share
from tablesim.experiments.studies import ladder_report
from tablesim.experiments.studies.ladder import Figure, Ladder
from tablesim.experiments.studies.runs import Runs, Sample
from tablesim.experiments.studies.tables import Rows, Tables, frame_of, noted, tested

CLAIM, ABOUT_THE_CLAIM = 1 / 8, (1 / 8.5, 1 / 7.5)
USUAL, FULL, EVEN = "one_eighth/basic", "one_eighth/full", "even/basic"
DECKS: dict[str, Plain] = {
    USUAL: {"faces": "one_eighth"},
    FULL: {"faces": "one_eighth", "ruleset": "full"},
    EVEN: {"faces": "even"},
}
_DECK_NAMES = {
    USUAL: ("the default deck", "預設牌組"),
    FULL: ("the default deck, full game", "預設牌組，完整規則"),
    EVEN: ("the 52 faces spread evenly", "52種牌面平均分配"),
    "fewest": ("as few spades 2 to 9 as can be", "黑桃2到9盡量少"),
    "most": ("as many spades 2 to 9 as can be", "黑桃2到9盡量多"),
    "on_blue": ("the default's, on blue cards", "預設的張數，印在藍框牌上"),
    "on_bang": ("the default's, on BANG! cards", "預設的張數，印在BANG!上"),
}
_CAUSES = {
    "plain": "cards kept out of the deck",
    **{cause: cause for cause in Cause.ids() if cause != "plain"},
}
_VERDICTS = {
    "1 in 8": ("about 1 in 8", "約1/8"),
    "above 1 in 8": ("above 1 in 8", "高於1/8"),
    "below 1 in 8": ("below 1 in 8", "低於1/8"),
}


def learn_names(say: Wording) -> None:
    say.learn(_DECK_NAMES, "deck")
    say.learn(_VERDICTS, "verdict")
    say.learn({USUAL: ("the default deck's rate", "預設牌組的爆炸率")}, "claim")
    for id, name in _CAUSES.items():
        kind = "event" if id in ("loyalty", "misfortune") else "character"
        plain = say("cards that are out of the deck", "不在牌庫中的牌")
        say.learn({name: plain if id == "plain" else say.name(kind, id)}, "cause")


def play(runs: Runs) -> Sample:
    return runs.play(USUAL, DECKS[USUAL])


def _rate(sample: Sample) -> Plain:
    games, per_check = (
        sample.games_with("nuke_checks"),
        share(sample["nuke_explosions"], sample["nuke_checks"]),
    )
    row = {"checks": sample.result.totals["nuke_checks"], **columns("rate", per_check)}
    return row | {"games": games} | noted(games)


def figures(runs: Runs) -> list[Figure]:
    return [Figure.of(USUAL, _rate(play(runs)), "rate")]


def verdict(row: Plain) -> str:
    found = claims.against_band(row, *ABOUT_THE_CLAIM)
    if found == claims.ON_TARGET:
        return "1 in 8"
    if claims.against_band(row, CLAIM, CLAIM) == claims.OFF_TARGET:
        return f"{'above' if row['rate'] > CLAIM else 'below'} 1 in 8"
    return found


def measure(runs: Runs) -> Rows:
    faces = Faces(runs.options)
    decks = DECKS | {name: {"faces": table} for name, table in faces.obeying().items()}
    rates, causes = [], []
    for deck, options in decks.items():
        part = 1 if deck == USUAL else 2 if deck in DECKS else 6
        sample, shares = (
            runs.fewer(part).play(deck, options),
            Faces(runs.options | options).shares(),
        )
        rates.append({"deck": deck, **shares, **_rate(sample)})
        if not (shares["fatal_cards"] or rates[-1]["rate"]):
            rates[-1]["rate_high"] = 0.0
        if deck in (USUAL, FULL):
            causes += [{"deck": deck} | row for row in _causes(sample, shares["check_share"])]
    fatal = [{"card": id, "faces": " ".join(each)} for id, each in faces.fatal().items()]
    return {"rates": rates, "causes": causes, "fatal_faces": fatal}


def _causes(sample: Sample, expected: float) -> Iterator[Plain]:
    """The contributions add up to the rate in play minus `expected`."""
    all_checks = sample["nuke_checks"]
    for cause, name in _CAUSES.items():
        checks, explosions = sample[f"checks_by_{cause}"], sample[f"explosions_by_{cause}"]
        if checks.any() or cause == "plain":
            added = contribution(explosions, checks, expected, all_checks)
            yield (
                {"cause": name, "checks": int(checks.sum())}
                | columns("rate", share(explosions, checks))
                | tested("contribution", added, int((checks > 0).sum()))
            )


def one_in(say: Wording, row: Plain) -> str:
    """The rate as odds, which are one number only if its whole interval rounds to that."""
    if not row["fatal_cards"]:
        return say("never", "永不爆炸")
    if row.get("note") or not row["rate_low"]:
        return say("too seldom in these games to give odds", "次數太少，算不出機率")
    least, most = (round(1 / row[end]) for end in ("rate_high", "rate_low"))
    if least == most:
        return say("about 1 time in {n}", "約每{n}次爆炸1次", n=least)
    words = "between 1 time in {most} and 1 time in {least}", "每{least}到{most}次爆炸1次"
    if most == least + 1:
        words = "about 1 time in {least} or {most}", "約每{least}或{most}次爆炸1次"
    return say(*words, least=least, most=most)


def answer(say: Wording, ladder: Ladder, tables: Tables) -> list[str]:
    rows = {row["deck"]: row for row in tables["rates"].to_dicts()}
    odds = {deck: one_in(say, row) for deck, row in rows.items()}
    plain = say(
        "It depends on which cards get the spades 2 to 9, and the game's author leaves that open. "
        "The default deck gives them to {fatal} of its {cards} cards, and between {who} a check "
        "explodes {usual} in the basic game, and {full} in the full game.",
        "這取決於哪些牌印上黑桃2到9，而遊戲作者沒有規定。預設牌組的{cards}張中有{fatal}張，"
        "{who}玩基本規則時檢定{usual}，完整規則時{full}。",
        fatal=rows[USUAL]["fatal_cards"],
        cards=rows[USUAL]["cards"],
        who=ladder_report.players(say, ladder, ladder.main),
        usual=odds[USUAL],
        full=odds[FULL],
    )
    advice = say(
        "With other decks of even suits and ranks, the lowest odds are “{fewest}”, and the "
        "highest “{most}”. "
        "To make cards that give 1 in 8, print the spades 2 to 9 on {wanted} of the {cards}, "
        "spread over many kinds of card. The report lists the default deck's. With those all on "
        "blue cards, which stay on the table, a check explodes {on_blue}, and with all on "
        "BANG! cards {on_bang}. With {even_cards} such cards, which is their share of the 52 "
        "faces, it explodes {even}.",
        "其他花色與數字同樣平均的牌組，從{fewest}到{most}都有。"
        "要做出1/8的牌組，請在{cards}張中的{wanted}張印上黑桃2到9，並分散在多種牌上；報告中列有預設牌組的排法。"
        "若全印在會留在桌上的藍框牌，檢定{on_blue}；若全印在BANG!上則{on_bang}。"
        "若照52種牌面中的比例印{even_cards}張，則{even}。",
        fewest=odds["fewest"],
        most=odds["most"],
        wanted=round(CLAIM * (rows[USUAL]["cards"] - 1)),
        cards=rows[USUAL]["cards"],
        on_blue=odds["on_blue"],
        on_bang=odds["on_bang"],
        even_cards=rows[EVEN]["fatal_cards"],
        even=odds[EVEN],
    )
    return [say.sentences(plain, ladder_report.holds_for(say, ladder, tables)), advice]


def sections(say: Wording, tables: Tables) -> list[Section]:
    text = say(
        "Whoever holds the nuke turns a card, which is a check. Spades 2 to 9 set it off. The "
        "game's author says that this happens 1 time in 8, and asks only that suits and ranks be "
        "spread evenly. Every deck here has its suits and its ranks as even as the default one. "
        "The rate expected from the deck leaves out the nuke itself, which a check cannot turn.",
        "持有核彈的人要翻一張牌檢定，黑桃2到9會引爆。遊戲作者說機率是1/8，並且只要求花色與數字平均分配。"
        "這裡每副牌組的花色與數字都與預設牌組一樣平均。依牌組的理論值不含核彈本身，因為檢定翻不到它。",
    )
    rates = frame_of(row | {"verdict": verdict(row)} for row in tables["rates"].to_dicts())
    title, label = (
        say("How often a nuke check explodes", "核彈檢定的爆炸率"),
        say("checks that explode", "會爆炸的檢定"),
    )
    marks = {say("1 in 8", "1/8"): CLAIM}
    chart = Chart("rates", title, rates, "rate", label, "deck", marks=marks, beside="check_share")
    fatal = say("The default deck's spades 2 to 9", "預設牌組的黑桃2到9")
    listed = [
        Table("rates", title, rates, hidden=["deck_share", "games"]),
        Table("fatal_faces", fatal, tables["fatal_faces"], hidden=["agents"]),
    ]
    heading = say("The deck decides", "牌組決定機率")
    return [Section(heading, [text], [chart], listed), _causes_section(say, tables["causes"])]


def _causes_section(say: Wording, causes: pl.DataFrame) -> Section:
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
        causes,
        "contribution",
        say("effect on the rate, in points", "對爆炸率的影響（百分點）"),
        "cause",
        panel="deck",
    )
    return Section(title, text, [chart], [Table("causes", say("Causes", "原因"), causes)])
