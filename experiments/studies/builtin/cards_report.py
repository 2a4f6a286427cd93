"""What the study of the cards found, as a report."""

import polars as pl

from simcore.game import Plain
from tablesim.experiments.reports import sentences
from tablesim.experiments.reports.content import Chart, Report, Section, Table
from tablesim.experiments.reports.wording import HEADING, Wording
from tablesim.experiments.stats import claims
from tablesim.experiments.studies import ladder_report
from tablesim.experiments.studies.builtin.card_fates import Fate
from tablesim.experiments.studies.ladder import Ladder
from tablesim.experiments.studies.names import ANY_ROLE
from tablesim.experiments.studies.tables import LADDER, Tables, where

_MOST_NAMED = 3


def report(say: Wording, ladder: Ladder, tables: Tables) -> Report:
    decks = tables["worth"].select("game", "role").unique(maintain_order=True).to_dicts()
    for claim in tables[LADDER]["claim"]:
        _, card, outcome = claim.split("/")
        words = "what a copy of {card} does to {rate}", "每張「{card}」對{rate}的影響"
        name = say(*words, card=say.name("card", card), rate=say.name("claim", outcome))
        say.learn({claim: name}, "claim")
    plain = say.sentences(
        *(
            _one_copy(say, ladder, game, tables)
            for game in tables["worth"]["game"].unique(maintain_order=True)
        ),
        ladder_report.holds_for(say, ladder, tables),
    )
    answer = [
        plain,
        *(_to_the_deck(say, deck, tables) for deck in decks),
        *(_to_start_with(say, deck, tables) for deck in decks),
    ]
    sections = [
        _copies_section(say, decks, tables),
        _worth_section(say, decks, tables),
        _usage_section(say, decks, tables["usage"]),
    ]
    return Report(say("What does each card do?", "每張牌有什麼影響？"), answer, sections)


def _name(say: Wording, deck: Plain) -> str:
    game = say.named(deck, "game")
    words = "{game} ({role})", "{game}（{role}）"
    return (
        game if deck["role"] == ANY_ROLE else say(*words, game=game, role=say.named(deck, "role"))
    )


def _card(say: Wording, row: Plain) -> str:
    card, words = say.named(row, "card"), ("{card} ({role})", "{card}（{role}）")
    return card if row["role"] == ANY_ROLE else say(*words, card=card, role=say.named(row, "role"))


def _file(name: str, deck: Plain) -> str:
    return f"{name}_{deck['game']}_{deck['role']}".removesuffix(f"_{ANY_ROLE}")


def _one_copy(say: Wording, ladder: Ladder, game: str, tables: Tables) -> str:
    rows, who = where(tables["copies"], game=game), ladder_report.players(say, ladder, ladder.main)
    found = sentences.no_effect(say, rows, "difference")
    if shown := claims.established(rows, "difference"):
        found = say(
            "{some} of the {all} cards are shown to move a win rate: each copy of {card}, for "
            "example, changes {rate} by {size} on average",
            "{all}種牌中有{some}種確定會改變勝率，例如每張「{card}」平均使{rate}變化{size}",
            some=len({(row["role"], row["card"]) for row in shown}),
            all=len({(row["role"], row["card"]) for row in rows}),
            card=_card(say, shown[0]),
            rate=say.name("claim", shown[0]["outcome"]),
            size=say.rounded(shown[0], "difference"),
        )
    words = (
        "If {who} play {game} with one copy of a card more or fewer, {found}.",
        "{who}玩{game}時，若某張牌增減一張，{found}。",
    )
    return say(*words, game=say.name("game", game), who=who, found=found)


def _to_the_deck(say: Wording, deck: Plain, tables: Tables) -> str:
    def tell(row: Plain) -> str:
        words = "{card} changes {rate} by {size}", "「{card}」使{rate}變化{size}"
        rate, size = say.name("claim", row["outcome"]), say.figure(row, "difference")
        return say(*words, card=say.named(row, "card"), rate=rate, size=size)

    wins = sentences.effects(say, where(tables["copies"], **deck), "difference", "card", tell)
    longer = [
        say("{size} with {card}", "「{card}」{size}", card=say.named(row, "card"), size=size)
        for row in claims.established(where(tables["length"], **deck), "turns_gained")[:_MOST_NAMED]
        for size in [say.figure(row, "turns_gained")]
    ]
    words = (
        "The number of turns in a game changes, for example, by {sizes}.",
        "每局回合數的變化，例如：{sizes}。",
    )
    return say.sentences(
        say(
            "What a copy does in {deck}, averaged over one more and one fewer: {wins}.",
            "{deck}中每張牌的影響（多一張與少一張的平均）：{wins}。",
            deck=_name(say, deck),
            wins=wins,
        ),
        say(*words, sizes=say.joined(longer)) if longer else "",
    )


def _to_start_with(say: Wording, deck: Plain, tables: Tables) -> str:
    found = sentences.ranking(say, where(tables["worth"], **deck), "effect", "card")
    words = "As a starting card in {deck}, {found}.", "就{deck}的起手牌而言，{found}。"
    return say(*words, deck=_name(say, deck), found=found)


def _sorted(frame: pl.DataFrame, column: str, deck: Plain) -> pl.DataFrame:
    return frame.filter(**deck).sort(column, descending=True, maintain_order=True)


def _copies_section(say: Wording, decks: list[Plain], tables: Tables) -> Section:
    text = say(
        "Should a card be in the deck more often, or less? The same deals are played with one copy "
        "more and with one fewer, and a figure is half of the difference. One more copy does about "
        "that, and one fewer the opposite, though a large effect is not equal in both directions. "
        "It includes that the deck grows by a card. Several cards change at once, in a pattern "
        "that keeps their effects apart.",
        "一張牌該多放還是少放？相同的發牌分別用多一張與少一張的牌組來玩，數字是兩者差距的一半，"
        "大約就是多放一張的影響，少放一張則相反；不過影響很大時，兩個方向並不相等。"
        "牌組因此多一張的影響也包含在內。每次同時改動好幾種牌，並安排成能把各自的影響分開。",
    )
    title, label = ("What a copy does in {deck}", "{deck}中每張牌的影響"), say("points", "百分點")
    charts = [
        Chart(
            _file("copies", deck),
            say(*title, deck=_name(say, deck)),
            _sorted(tables["copies"], "difference", deck),
            "difference",
            label,
            "card",
            panel="outcome",
        )
        for deck in decks
    ]
    listed = [
        Table("copies", say("Each copy: win rates", "每張牌：勝率"), tables["copies"]),
        Table("length", say("Each copy: game length", "每張牌：遊戲長度"), tables["length"]),
    ]
    return Section(say("One copy more or fewer", "多一張或少一張"), [text], charts, listed)


def _worth_section(say: Wording, decks: list[Plain], tables: Tables) -> Section:
    text = say(
        "Each deal is played once for each card, which one player then holds in place of his first "
        "one. The worth of starting with it is how much more often he wins than with an average "
        "card. That says nothing of whether the card belongs in the deck.",
        "每一副發牌都為每種牌各玩一次，由一名玩家拿它取代第一張起手牌。起手價值是他比拿到平均的一張牌多贏多少。"
        "這並不表示這張牌該不該放進牌組。",
    )
    words = "The worth of starting with each card: {deck}", "各張牌的起手價值：{deck}"
    label = say("change in the chance to win, in points", "勝率的變化（百分點）")
    charts = [
        Chart(
            _file("worth", deck), say(*words, deck=_name(say, deck)), rows, "effect", label, "card"
        )
        for deck in decks
        for rows in [_sorted(tables["worth"], "effect", deck)]
    ]
    title, by_role = say("The worth of starting with a card", "起手價值"), say("By role", "依身分")
    charts.append(
        Chart("by_role", by_role, tables["by_role"], "effect", label, "card", panel="role")
    )
    listed = [Table("worth", title, tables["worth"]), Table("by_role", by_role, tables["by_role"])]
    return Section(title, [text], charts, listed)


def _usage_section(say: Wording, decks: list[Plain], usage: pl.DataFrame) -> Section:
    text = say(
        "Every card that comes to a hand in the first {games:,} unchanged games is followed until "
        "it leaves. It is played, which includes laying it and answering with it; kept until its "
        "holder dies or the game ends; thrown away, as a discard or to pay for something; or lost "
        "to another player or to a penalty.",
        "在前{games:,}局未換牌的對局中，每張進入手牌的牌都追蹤到它離開為止：打出（包括裝備與回應）、"
        "留到持有者死亡或遊戲結束、棄掉（棄牌或作為代價），或是被別人搶走、破壞或因受罰而失去。",
        games=usage["games"][0],
    )
    fates = [f"{fate.id}_share" for fate in Fate]
    long = pl.concat(
        usage.select(
            pl.col("^(game|role|card|note)$"),
            fate=pl.lit(fate),
            **{f"share{end}": fate + end for end in ("", "_low", "_high")},
        )
        for fate in fates[:-1]
    )
    say.learn({fate: say.name(HEADING, fate) for fate in fates}, "fate")
    words = "What becomes of the cards: {deck}", "牌的去向：{deck}"
    label = say("share of the times that it is held", "佔持有次數的比率")
    charts = [
        Chart(
            _file("usage", deck),
            say(*words, deck=_name(say, deck)),
            rows,
            "share",
            label,
            "card",
            "fate",
        )
        for deck in decks
        for rows in [long.filter(**deck)]
    ]
    title = say("Played, kept or thrown away", "打出、留下或棄掉")
    return Section(title, [text], charts, [Table("usage", title, usage)])
