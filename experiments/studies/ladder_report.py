"""What a report says of the ladder: for which players its answer holds."""

from collections.abc import Iterator, Sequence

from simcore.game import Plain
from tablesim.experiments.reports import sentences
from tablesim.experiments.reports.content import Chart, Section, Table
from tablesim.experiments.reports.wording import Wording
from tablesim.experiments.stats import claims
from tablesim.experiments.studies.ladder import Ladder, Rung
from tablesim.experiments.studies.tables import LADDER, Tables, frame_of, only, where

_MOST_TOLD = 2


def players(say: Wording, ladder: Ladder, rung: Rung) -> str:
    name = say.name("agents", rung.agents)
    if rung in ladder.above and ladder.is_ranked:
        return say("stronger players ({name})", "更強的玩家（{name}）", name=name)
    return say("{name} players", "{name}玩家", name=name)


def who_leads(say: Wording, ladder: Ladder, tables: Tables) -> str:
    """A clause. The strongest players whose games can tell have the last word.

    It speaks for the game as a whole only if those are the top of the ladder.
    """

    def found(row: Plain) -> tuple[str, str | None]:
        verdict = claims.lead(row)
        return verdict, row["outcome"] if verdict == claims.LEADS else None

    rows = {rung: only(tables["leads"], agents=rung.agents) for rung in ladder.rungs}
    own, decided = rows[ladder.main], (claims.LEADS, claims.EVEN)
    told = [rung for rung in ladder.above if claims.lead(rows[rung]) in decided]
    if not told or found(strongest := rows[told[-1]]) == found(own):
        lead = sentences.lead(say, own)
        if claims.lead(own) not in decided or told[-1:] == ladder.above[-1:]:
            return lead
        words = (
            "{lead}, though perhaps not between stronger players",
            "{lead}，但更強的玩家未必如此",
        )
        return say(*words, lead=lead)
    words = "{lead} between {who}", "{who}對戰時{lead}"
    if claims.lead(own) == claims.lead(strongest) == claims.LEADS:
        words = (
            "{lead} between {who}, which reverses the answer of {main}",
            "{who}對戰時{lead}，這與{main}的結果相反",
        )
    who, main = players(say, ladder, told[-1]), players(say, ladder, ladder.main)
    return say(*words, who=who, lead=sentences.lead(say, strongest), main=main)


def _trends(ladder: Ladder, tables: Tables, low: Rung, high: Rung) -> Iterator[Plain]:
    """For each figure: the row that compares the two rungs, with a verdict and both their rows."""
    ends = (where(tables[LADDER], agents=rung.agents) for rung in (low, high))
    for weak, strong in zip(*ends, strict=True):
        row, sign = (weak, -1) if high == ladder.reference else (strong, 1)
        yield row | {"verdict": claims.trend(row, ladder.margin, sign), "ends": (weak, strong)}


def is_moving(ladder: Ladder, tables: Tables) -> bool:
    rows = (row for step in ladder.steps for row in _trends(ladder, tables, *step))
    return any(row["verdict"] in (claims.RISING, claims.FALLING) for row in rows)


def holds_for(say: Wording, ladder: Ladder, tables: Tables) -> str:
    """Sentences for the first paragraph. `say` must know the names of the table's claims."""
    if not ladder.steps:
        words = (
            "No stronger program checked this, so it is known only for {who}.",
            "沒有更強的程式驗證過，所以這只適用於{who}。",
        )
        return say(*words, who=players(say, ladder, ladder.main))
    return say.sentences(*(_step(say, ladder, tables, *step) for step in ladder.steps))


def _step(say: Wording, ladder: Ladder, tables: Tables, low: Rung, high: Rung) -> str:
    rows, who = list(_trends(ladder, tables, low, high)), players(say, ladder, high)
    verdicts = {row["verdict"] for row in rows}
    if moving := [row for row in rows if row["verdict"] in (claims.RISING, claims.FALLING)]:
        moving.sort(key=lambda row: -abs(row["difference"]))
        moves = say.clauses(_move(say, row) for row in moving[:_MOST_TOLD])
        return say("With {who}, {moves}.", "換成{who}時，{moves}。", who=who, moves=moves)
    if verdicts == {claims.SETTLED}:
        words = (
            "The main figures hold for {who} too, to within {size}.",
            "主要數字對{who}也成立，相差不到{size}。",
        )
        return say(*words, who=who, size=say.size(ladder.margin))
    if not (judged := [row for row in rows if row["verdict"] == claims.UNDECIDED]):
        why = sentences.cannot_tell(say, min(verdicts - {claims.SETTLED}))
        return say(
            "{why} whether the figures hold for {who}.",
            "{why}這些數字對{who}是否成立。",
            why=why,
            who=who,
        )
    row = max(judged, key=lambda row: claims.could_hide([row], "difference"))
    words = (
        "These games cannot tell whether the figures hold for {who}: {what} could differ by up to "
        "{size} for them.",
        "這些對局無法判斷這些數字對{who}是否成立，{what}最多可能相差{size}。",
    )
    size = say.size(claims.could_hide([row], "difference"))
    unknown = say(*words, who=who, what=say.named(row, "claim"), size=size)
    # An effect was measured anew for the ladder, so it would not be the figure just quoted.
    hinted = [each for each in judged if "rate" in each and claims.is_hinted(each)]
    hints = [_move(say, each) for each in hinted[:_MOST_TOLD]]
    words = (
        "In their games {hints}, but that may be chance.",
        "他們的少數對局中，{hints}，但可能只是巧合。",
    )
    return say.sentences(unknown, say(*words, hints=say.joined(hints)) if hints else "")


def _move(say: Wording, row: Plain) -> str:
    weak, strong = row["ends"]
    column = "effect" if "effect" in row else "rate"
    words = "{what} is {moving}, from {weak} to {strong}", "{what}{moving}，從{weak}變成{strong}"
    has_sign = strong[f"{column}_low"] > 0 or strong[f"{column}_high"] < 0
    if row["verdict"] == claims.UNDECIDED:
        words = "{what} was {strong} in place of {weak}", "{what}是{strong}（原本{weak}）"
    elif has_sign and weak[column] * strong[column] < 0:
        words = (
            "{what} is reversed, from {weak} to {strong}",
            "{what}反了過來，從{weak}變成{strong}",
        )
    return say(
        *words,
        what=say.named(row, "claim"),
        moving=say.named(row, "verdict"),
        weak=say.rounded(weak, column),
        strong=say.rounded(strong, column),
    )


def sections(say: Wording, ladder: Ladder, tables: Tables) -> Sequence[Section]:
    text = say(
        "Balance depends on who plays, so the main figures are measured with each of these "
        "programs in every seat. They stand in order from the weakest, and changes are from "
        "{reference} players. A figure has settled if the whole interval of its last change lies "
        "within {margin}. A still stronger player may move even a settled figure.",
        "平衡與否取決於誰來玩，所以主要數字由以下每個程式各測一次，所有座位都是同一個程式。程式由弱到強排列，"
        "變化是與{reference}玩家相比。最後一段變化的整個區間都在{margin}以內，就算已穩定。"
        "即使已穩定，更強的玩家仍可能改變它。",
        reference=say.name("agents", ladder.reference.agents),
        margin=say.size(ladder.margin),
    )
    if len(ladder.rungs) == 1:
        text = holds_for(say, ladder, tables)
    title, steps = say("The main figures, by who plays", "主要數字，依玩家程式"), tables[LADDER]
    column = "effect" if "effect" in steps.columns else "rate"
    label = say("points", "百分點") if column == "effect" else say("rate", "比率")
    drawn = steps.drop("p_holm", strict=False)  # which is of the change
    charts = [Chart("rungs", title, drawn, column, label, "agents", "claim")]
    listed = [Table(LADDER, title, steps, hidden=["game"])]
    if ladder.steps:
        rows = _trends(ladder, tables, *ladder.steps[-1])
        settled = frame_of({key: row[key] for key in ("game", "claim", "verdict")} for row in rows)
        listed.insert(
            0, Table("settled", say("Has it settled?", "是否已穩定？"), settled, ["game"])
        )
    if "leads" in tables:
        leads = frame_of(row | {"verdict": claims.lead(row)} for row in tables["leads"].to_dicts())
        caption = say("Who is ahead", "哪一方有利")
        listed.append(Table("leads", caption, leads, headed_as={"difference": "lead"}))
    if ladder.has_sides:
        title = say("The figures by the players' strength", "各數字與玩家實力")
        charts.append(Chart("ladder", title, drawn, column, label, "strength", "agents", "claim"))
    section = Section(say("Stronger players", "更強的玩家"), [text], charts, listed)
    return [section, *([_uneven_section(say, tables)] if ladder.has_sides else [])]


def _uneven_section(say: Wording, tables: Tables) -> Section:
    text = say(
        "One side is played by each program in turn, and the other by scripted players. The change "
        "is from the same deals with scripted players on both sides. A program's strength is the "
        "mean of its two win rates.",
        "一方輪流由各個程式來玩，另一方固定是腳本玩家。變化是與雙方都是腳本玩家、相同發牌的對局相比。"
        "程式的實力是它兩個勝率的平均。",
    )
    title, uneven = say("What skill is worth to each side", "實力對各方的價值"), tables["uneven"]
    label = say("change in the side's win rate, in points", "該方勝率的變化（百分點）")
    chart = Chart("uneven", title, uneven, "difference", label, "agents", "side")
    return Section(title, [text], [chart], [Table("uneven", title, uneven, hidden=["game"])])
