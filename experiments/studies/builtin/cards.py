"""Both games: what holding each card is worth, and what becomes of it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
import polars as pl

from bangsim.rows import title_of
from simcore.game import Plain
from simcore.inputs.errors import InputError
from simcore.native import address_of
from simcore.setup import Setup
from simcore.streams import Purpose
from tablesim.experiments.reports.content import Chart, Report, Section, Table, columns
from tablesim.experiments.reports.wording import HEADING, Wording
from tablesim.experiments.runs.play.job import Job
from tablesim.experiments.runs.play.swaps import Swap
from tablesim.experiments.stats.estimates import (
    FEWEST_GAMES,
    Difference,
    Values,
    paired_difference,
    rate,
    share,
)
from tablesim.experiments.studies.builtin.card_fates import Fate, fates_in
from tablesim.experiments.studies.names import ANY_ROLE, cards_of
from tablesim.experiments.studies.skill import Claim, Headline, signed_claims
from tablesim.experiments.studies.standouts import best_and_worst, standouts
from tablesim.experiments.studies.variants import (
    Lab,
    could_be_missed,
    frame_of,
    noted,
    ranked,
    tested,
)

GAME_IDS = ("bang", "drako")
GAMES, STRONGER_GAMES = 40_000, 1000
HEADLINE = Headline(margin=0.02)
VARIATIONS: list[Plain] = []
_MOST_FOLLOWED = 1000  # games whose logs are read, which is done in Python


class Holding(NamedTuple):
    """A card, and the seat that gets it."""

    role: str
    """The seat's, or `ANY_ROLE` if that is dealt."""
    seat: int
    swap: Swap


def check(setup: Setup) -> None:
    reasons = {
        "roles": "gives the card to a player whose role is dealt at random",
        "characters": "gives the card to a player whose character is dealt at random",
        "shuffle_faces": "needs a card to have one face in both games of a pair",
    }
    for name, reason in reasons.items():
        if getattr(setup.options, name, None):
            raise InputError(f"the study cards {reason}, so {name} cannot be set")
    if getattr(setup.options, "starting_hand", None) == 0:
        raise InputError("the study cards swaps a card of the starting hand, which cannot be empty")


def holdings(setup: Setup) -> list[Holding]:
    """Each card of each deck. The first card of a deck is dealt to the first of its seats."""
    table = setup.template
    if setup.game.id == "bang":
        by_title = list(cards_of(setup))
        ids = [by_title[title_of(table, table.piles[place])] for place in range(table.deck_size)]
        return [Holding(ANY_ROLE, 0, swap) for swap in _swaps(table, table.piles, ids, 0)]
    found = []
    for seat, side in enumerate(setup.game.roles):
        cards = table.sides[seat]
        ids = [setup.options.slots[cards.deck[place]] for place in range(cards.deck_size)]
        found += [Holding(side, seat, swap) for swap in _swaps(table, cards.deck, ids, seat)]
    return found


def _swaps(table: Any, deck: Any, ids: list[str], number: int) -> Iterator[Swap]:
    offset = address_of(deck) - address_of(table)
    for id in dict.fromkeys(ids):
        yield Swap(id, offset, len(ids), Purpose.DECK + number, ids.index(id), ids.count(id))


def _wins(lab: Lab, agents: str, holding: Holding, games: int | None) -> tuple[Values, Values]:
    """The seat's, with the card and with the hand that it was dealt."""
    owner = lab.game.id if holding.role == ANY_ROLE else holding.role
    variant = f"{agents}/{owner}/{holding.swap.card}"
    swapped = lab.play(variant, agents, {}, games, swap=holding.swap)
    usual = lab.play(f"{agents}/{lab.game.id}", agents, {}, games)
    return swapped.seats("won")[:, holding.seat], usual.seats("won")[:, holding.seat]


def _worth_rows(lab: Lab) -> Iterator[Plain]:
    usual = lab.play(f"{lab.main}/{lab.game.id}", lab.main, {})
    by_role = {role: usual.seats(pl.col("role") == role)[:, 0] for role in lab.game.roles}
    for holding in holdings(lab.setup):
        with_it, without = _wins(lab, lab.main, holding, None)
        groups = {holding.role: np.ones(len(with_it), bool)}
        for role, chosen in (groups | by_role if holding.role == ANY_ROLE else groups).items():
            if games := int(chosen.sum()):
                yield (
                    {"game": lab.game.id, "role": role, "card": holding.swap.card}
                    | {"copies": holding.swap.copies, "games": games}
                    | columns("rate", rate(with_it[chosen]))
                    | tested("effect", paired_difference(with_it[chosen], without[chosen]))
                    | noted(games)
                )


def _usage_rows(lab: Lab) -> Iterator[Plain]:
    setup, games = lab.setup, min(lab.games, _MOST_FOLLOWED)
    job, is_shared = Job(setup, lab.main, lab.seed), lab.game.id == "bang"
    counts: dict[tuple[str, str], Values] = defaultdict(lambda: np.zeros((len(Fate), games), int))
    for number in range(games):
        match = job.match(number)
        for (seat, card, fate), times in fates_in(match.log()).items():
            counts[ANY_ROLE if is_shared else match.role(seat), card][fate, number] += times
    for holding in holdings(setup):
        by_fate = counts[holding.role, holding.swap.card]
        held = by_fate.sum(axis=0)
        row = {"game": lab.game.id, "role": holding.role, "card": holding.swap.card}
        row_of_card: Plain = row | {"games": games, "held_per_game": float(held.mean())}
        for fate in Fate:
            row_of_card |= columns(f"{fate.id}_share", share(by_fate[fate], held))
        yield row_of_card | noted(int(np.count_nonzero(held)))


def claims(lab: Lab, agents: str, games: int) -> list[Claim]:
    """The best and the worst card of the main players."""

    def worth(agents: str, holding: Holding, games: int | None) -> Difference:
        return paired_difference(*_wins(lab, agents, holding, games))

    order = sorted(
        holdings(lab.setup), key=lambda each: worth(lab.main, each, None).interval.estimate
    )
    found = {}
    for holding in (order[-1], order[0]):
        id, say = f"the worth of {holding.swap.card} ({holding.role})", lab.say
        card, role = say.name("card", holding.swap.card), say.name("role", holding.role)
        name = say(
            "the worth of {card} ({role})", "「{card}」的價值（{role}）", card=card, role=role
        )
        say.learn({id: name}, "claim")
        found[id] = worth(agents, holding, games)
    return signed_claims(found)


def report(bang: Lab, drako: Lab) -> Report:
    say = bang.say
    rows = [row for lab in (bang, drako) for row in _worth_rows(lab)]
    is_overall = [row["game"] == "drako" or row["role"] == ANY_ROLE for row in rows]
    worth = frame_of(row for row, overall in zip(rows, is_overall, strict=True) if overall)
    by_role = frame_of(row for row, overall in zip(rows, is_overall, strict=True) if not overall)
    usage = frame_of(row for lab in (bang, drako) for row in _usage_rows(lab))
    holders = {
        ANY_ROLE: say("a player of BANG!", "BANG!的玩家"),
        "dragon": say("Drako's dragon", "Drako的火龍"),
        "dwarves": say("Drako's dwarves", "Drako的矮人"),
    }
    answer = [
        _plain_answer(say, worth, holders),
        *(
            say.pair(say("For {name}", "對{name}", name=name), found)
            for id, name in holders.items()
            if (found := standouts(say, worth.filter(role=id), "card"))
        ),
        _most_thrown_away(say, usage),
    ]
    sections = [
        _worth_section(say, worth, holders),
        _role_section(say, worth, by_role),
        _usage_section(say, usage),
    ]
    return Report(say("What is each card worth?", "每張牌值多少？"), answer, sections)


def _plain_answer(say: Wording, worth: pl.DataFrame, holders: dict[str, str]) -> str:
    if worth["games"][0] < FEWEST_GAMES:
        return say("There are too few games to rank the cards.", "局數太少，無法為牌排名。")
    best = {name: best_and_worst(worth.filter(role=id))[0] for id, name in holders.items()}
    lines = [
        say(
            "For {holder} the best card to start with is {card}, which adds {size} to the chance "
            "to win.",
            "對{holder}，最好的起手牌是「{card}」，能讓勝率提高{size}。",
            holder=holder,
            card=say.named(row, "card"),
            size=say.size(row["effect"]),
        )
        for holder, row in best.items()
        if row
    ]
    rest = say(
        "For {holders}, no card is shown to be better than an average one, though up to {size} "
        "could be missed.",
        "對{holders}，沒有一張牌確定優於平均，但{size}以內的影響可能測不出來。",
        holders=say.joined([holder for holder, row in best.items() if not row]),
        size=say.size(could_be_missed(worth, "effect")),
    )
    return say.sentences(*lines, rest if len(lines) < len(best) else "")


def _most_thrown_away(say: Wording, usage: pl.DataFrame) -> str:
    parts = [
        say(
            "in {game}, {card}, {share} of the times that it is held",
            "{game}是「{card}」，持有時有{share}被棄掉",
            game=say.named(row, "game"),
            card=say.named(row, "card"),
            share=say.figure(row, "thrown_away_share"),
        )
        for id in GAME_IDS
        for row in ranked(usage.filter(game=id), "thrown_away_share")[:1]
    ]
    words = "The card that was thrown away most: {parts}.", "最常被棄掉的牌：{parts}。"
    return say(*words, parts=say.clauses(parts))


def _chart(say: Wording, name: str, title: str, frame: pl.DataFrame, panel: str | None) -> Chart:
    label = say("change in the chance to win, in points", "勝率的變化（百分點）")
    return Chart(name, title, frame, "effect", label, "card", panel=panel)


def _best_first(worth: pl.DataFrame) -> pl.DataFrame:
    return worth.sort("effect", descending=True, maintain_order=True)


def _worth_section(say: Wording, worth: pl.DataFrame, holders: dict[str, str]) -> Section:
    text = say(
        "Each deal is played twice. The second time, one card of one player's starting hand "
        "changes places with a copy of the card in question, wherever that lies. Its worth is how "
        "much more often he then wins. So it is measured against an average card, and a worth "
        "below zero means that he would rather have a random one. It is the worth at the start of "
        "a game, to these players.",
        "每一副發牌都玩兩次。第二次時，一名玩家的一張起手牌，會與要測的那張牌互換位置，不論它原本在哪裡。"
        "他因此多贏的比率就是這張牌的價值。所以價值是與平均的一張牌相比，負值表示他寧可隨機拿一張。"
        "這是遊戲開始時、對這些玩家程式而言的價值。",
    )
    charts = [
        _chart(
            say,
            f"worth_{'bang' if role == ANY_ROLE else role}",
            say("What each card is worth to {name}", "每張牌對{name}的價值", name=name),
            _best_first(worth.filter(role=role)),
            None,
        )
        for role, name in holders.items()
    ]
    title = say("Each card's worth", "每張牌的價值")
    return Section(title, [text], charts, [Table("worth", title, worth)])


def _role_section(say: Wording, worth: pl.DataFrame, by_role: pl.DataFrame) -> Section:
    text = say(
        "The same games of BANG!, by the role of the player who got the card.",
        "同樣的BANG!對局，依拿到這張牌的玩家身分來區分。",
    )
    order: Sequence[str] = _best_first(worth.filter(role=ANY_ROLE))["card"].to_list()
    drawn = by_role.sort(pl.col("card").cast(pl.Enum(order)), maintain_order=True)
    title = say("BANG!'s cards, by role", "BANG!的牌，依身分")
    chart = _chart(say, "by_role", title, drawn, "role")
    return Section(title, [text], [chart], [Table("by_role", title, by_role)])


def _usage_section(say: Wording, usage: pl.DataFrame) -> Section:
    text = say(
        "Every card that comes to a hand in the first {games:,} unchanged games is followed until "
        "it leaves. It is played, which includes laying it and answering with it; kept until its "
        "holder dies or the game ends; thrown away, as a discard or to pay for something; or lost "
        "to another player or to the Colony's penalty.",
        "在前{games:,}局未換牌的對局中，每張進入手牌的牌都追蹤到它離開為止：打出（包括裝備與回應）、"
        "留到持有者死亡或遊戲結束、棄掉（棄牌或作為代價），或是被別人搶走、破壞或因殖民地受罰而失去。",
        games=usage["games"][0],
    )
    fates = [f"{fate.id}_share" for fate in Fate]
    long = pl.concat(
        usage.select(
            "role",
            "card",
            fate=pl.lit(fate),
            **{f"share{end}": fate + end for end in ("", "_low", "_high")},
        )
        for fate in fates[:-1]
    )
    say.learn({fate: say.name(HEADING, fate) for fate in fates}, "fate")
    charts = [
        Chart(
            f"usage_{'bang' if role == ANY_ROLE else role}",
            say("What becomes of the cards: {name}", "牌的去向：{name}", name=name),
            long.filter(role=role),
            "share",
            say("share of the times that it is held", "佔持有次數的比率"),
            "card",
            "fate",
        )
        for role in usage["role"].unique(maintain_order=True)
        for name in ["BANG!" if role == ANY_ROLE else say.name("role", role)]
    ]
    title = say("Played, kept or thrown away", "打出、留下或棄掉")
    return Section(title, [text], charts, [Table("usage", title, usage)])
