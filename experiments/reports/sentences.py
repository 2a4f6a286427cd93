"""One way to say each kind of claim. `stats.claims` decides what may be said."""

import re
from collections.abc import Callable, Sequence

from simcore.game import Plain
from tablesim.experiments.reports.wording import Wording
from tablesim.experiments.stats import claims

_MOST_NAMED, _LARGEST_GROUP = 3, 6


def cannot_tell(say: Wording, note: str) -> str:
    if note == claims.UNFINISHED:
        return say("too many games never ended to tell", "未完成的對局太多，無法判斷")
    return say("there are too few games to tell", "局數太少，無法判斷")


def quoted(say: Wording, row: Plain, column: str) -> str:
    """A figure with its interval, unless it rests on a handful of games."""
    is_few = row.get("note") == claims.TOO_FEW
    return say("an unknown share", "未知比例") if is_few else say.figure(row, column)


def lead(say: Wording, row: Plain) -> str:
    """A clause about a row of the table `leads`."""
    one, other = (say.name("outcome", row[column]) for column in ("outcome", "runner_up"))
    match verdict := claims.lead(row):
        case claims.LEADS:
            return say.name("is_ahead", row["outcome"])
        case claims.EVEN:
            words = "{one} and {other} are about even", "{one}與{other}大致平衡"
            return say(*words, one=one, other=other)
        case claims.UNDECIDED:
            words = (
                "these games cannot tell whether {one} or {other} would win more, though about "
                "{games:,} could",
                "這些對局看不出{one}與{other}誰較有利，大約要{games:,}局才看得出來",
            )
            return say(*words, one=one, other=other, games=claims.games_to_tell(row))
    return say("{why} who is ahead", "{why}哪一方有利", why=cannot_tell(say, verdict))


def wins(say: Wording, rows: Sequence[Plain], *, intervals: bool = False) -> str:
    """A clause with the win rate of each row's outcome."""
    tell = say.figure if intervals else say.rounded
    words = "{who} {rate}", "{who}{rate}"
    parts = [
        say(*words, who=say.name("wins", row["outcome"]), rate=tell(row, "rate")) for row in rows
    ]
    return say("{parts} of games", "{parts}的對局", parts=say.joined(parts))


def no_effect(say: Wording, rows: Sequence[Plain], column: str) -> str:
    """A clause for rows of which none is established, or all are small."""
    if all(row.get("note") for row in rows):
        return cannot_tell(say, rows[0]["note"])
    if claims.is_within(rows, column, claims.SMALL_EFFECT):
        words = (
            "it hardly matters, since no win rate moves by more than {size}",
            "幾乎沒有影響，各勝率的變化都不超過{size}",
        )
        return say(*words, size=say.size(claims.SMALL_EFFECT))
    words = (
        "these games show no clear effect, but cannot rule out one of up to {size}",
        "這些對局沒有測出明確的影響，但無法排除最多{size}的影響",
    )
    return say(*words, size=say.size(claims.could_hide(rows, column)))


def strength(say: Wording, row: Plain) -> str:
    """What follows a character's name: how his players fare against the average."""
    if note := row.get("note"):
        return say("is unknown, since {why}", "的強弱未知，{why}", why=cannot_tell(say, note))
    if claims.is_within([row], "effect", claims.LEVEL_CHARACTER):
        words = "is level with the others, to within {size}", "與其他角色相當，相差不到{size}"
        return say(*words, size=say.size(claims.LEVEL_CHARACTER))
    if claims.is_established(row):
        side = say("strong", "強") if row["effect"] > 0 else say("weak", "弱")
        size = re.sub("[+-]", "", say.rounded(row, "effect"))
        return say("is too {side} by {size}", "太{side}，勝率相差{size}", side=side, size=size)
    words = "may be level, or off by up to {size}", "可能與其他角色相當，也可能相差達{size}"
    return say(*words, size=say.size(claims.could_hide([row], "effect")))


def effects(
    say: Wording, rows: Sequence[Plain], column: str, by: str, tell: Callable[[Plain], str]
) -> str:
    """Text about the changes that `by` names, with no last stop. `tell` words a shown effect."""
    found: dict[str, Plain] = {}
    for row in claims.established(rows, column):
        found.setdefault(row[by], row)
    if not found or claims.is_within(rows, column, claims.SMALL_EFFECT):
        return no_effect(say, rows, column)
    named = [tell(row) for row in found.values()]
    parts = [say.clauses(named)]
    if (more := len(named) - _MOST_NAMED) > 1:
        words = "The report lists {n} smaller effects", "報告中另列有{n}項較小的影響"
        parts = [say.clauses(named[:_MOST_NAMED]), say(*words, n=more)]
    if others := [row for row in rows if row[by] not in found]:
        words = "For the rest, {clause}", "其餘的{clause}"
        parts.append(say(*words, clause=no_effect(say, others, column)))
    return say(". ", "。").join(parts)


def ranking(say: Wording, rows: Sequence[Plain], column: str, by: str) -> str:
    """Clauses about the best and the worst of the things that `by` names."""

    def named(rows: Sequence[Plain]) -> str:
        words = "{name} ({size})", "{name}（{size}）"
        return say.joined(
            [say(*words, name=say.named(row, by), size=say.rounded(row, column)) for row in rows]
        )

    parts, unknown = [], []
    for sign, best, top, side in (
        (1, say("best", "最好"), say("top", "最好"), say("better", "優於")),
        (-1, say("worst", "最差"), say("bottom", "最差"), say("worse", "劣於")),
    ):
        if not (group := claims.top_group(rows, column, sign)):
            continue
        count, words = len(group), ("{names} share the {top}", "{names}並列{top}")
        if any(row.get("note") for row in group) or count > max(1, len(rows) // 2):
            unknown.append(best)  # a group of most of them says nothing
            group = [row for row in claims.established(rows, column) if sign * row[column] > 0][:2]
            words = (
                "those shown to be {side} than average include {names}",
                "確定{side}平均的包括{names}",
            )
        elif count == 1:
            words = "the {best} is {names}", "{best}的是{names}"
        elif count > _LARGEST_GROUP:
            group = group[:2]
            words = (
                "{names} share the {top} with {others} others",
                "{names}與另外{others}個並列{top}",
            )
        parts.append(
            say(*words, names=named(group), others=count - 2, best=best, top=top, side=side)
        )
    if unknown:
        words = "these games cannot tell which is {ends}", "這些對局看不出哪一個{ends}"
        parts.append(say(*words, ends=say(" or ", "或").join(unknown)))
    return say.clauses(parts) or no_effect(say, rows, column)
