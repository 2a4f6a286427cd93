"""Why a card of the decider's is not among his answers."""

from collections.abc import Collection, Iterator

from bangsim.content.cards import ANSWERS, DODGES, Aim, Border, Card, Effect
from bangsim.display.asked import Asked
from bangsim.display.text import card_name
from bangsim.rows import row_of, row_of_title
from bangsim.rules.attack import dodge_kinds
from bangsim.rules.copies import eligible_copies
from bangsim.rules.distance import ignores_table_cards, range_of
from bangsim.rules.duel import bang_kinds
from bangsim.rules.targets import finds_somebody, played_as, targets_of, under_bang_limit
from bangsim.rules.zones import laid_card
from bangsim.state import Step
from simcore.display.interface import Choice, Outcome
from simcore.display.language import Words
from simcore.native import NOBODY, contains, has, members

_IMMUNE = (
    "It is a diamond, and those have no effect against Master Asia's ability.",
    "這是方塊牌，對有 Master Asia 能力的玩家無效。",
)
_NOT_READY = ("It is not ready until your next turn begins.", "要等到你的下個回合開始才能使用。")
_ALIKE = ("A copy that does the same is offered in its place.", "已列出另一張效果相同的牌。")
_NOT_NOW = ("It is no answer to the question that you are asked now.", "它不能用來回答現在的問題。")
_NEEDS = {
    Effect.TAKE: ("No other player{reach} has a card.", "{reach}其他玩家都沒有牌。"),
    Effect.DESTROY: ("No other player{reach} has a card.", "{reach}其他玩家都沒有牌。"),
    Effect.MINE: ("No other player has a card.", "其他玩家都沒有牌。"),
    Effect.JAIL: (
        "Every other player{reach} is the Colony, or is in jail already.",
        "{reach}其他玩家不是殖民地，就是已被囚禁。",
    ),
}
_NOBODY = ("There is no other player{reach}.", "{reach}沒有其他玩家。")
_REACH = {
    Aim.ADJACENT: (" at distance 1", "距離1之內，"),
    Aim.IN_RANGE: (" within your range of {range}", "你的射程（{range}）之內，"),
}


def refusals(asked: Asked, offered: Collection[str]) -> Iterator[Choice]:
    """`offered` has the spots of his choices."""
    for zone, held in (("hand", asked.player.hand), ("table", asked.player.table)):
        for card in members(held.words):
            if (spot := f"{zone}:{asked.me}:{asked.plain(card)}") not in offered:
                name = card_name(asked.plain(card), asked.language)
                why = Outcome(_why_not(asked, card, zone == "table"))
                yield Choice((), name, outcome=why, text=asked.text(card), spots=[spot])


def _why_not(asked: Asked, card: int, is_laid: bool) -> str:
    kind, row = asked.view.kind[card], row_of(asked.view, card)
    if is_laid and row.border == Border.BLUE:
        return asked.say(("It lies on the table, and works by itself.", "它已在桌上，會自動生效。"))
    if is_laid and not has(asked.player.ready, kind):
        return asked.say(_NOT_READY)
    if asked.view.pending.picking.kind not in (NOBODY, kind):
        return asked.say(_NOT_NOW)
    if asked.step == Step.PLAY:
        return _why_not_played(asked, card, is_laid)
    return asked.say(_why_no_answer(asked, card, is_laid))


def _why_not_played(asked: Asked, card: int, is_laid: bool) -> str:
    view, me, say, kind = asked.view, asked.me, asked.say, asked.view.kind[card]
    title = played_as(view, card)
    row, stands_in = (
        row_of_title(view, title),
        kind == Card.MISSED and has(bang_kinds(view, me), kind),
    )
    is_for_laying = not is_laid and row.border != Border.YELLOW
    if has(ANSWERS, kind) and not stands_in and not is_for_laying:
        words = (
            "It only answers an attack: you are asked when one comes.",
            "它只能用來回應攻擊，屆時會問你。",
        )
        return say(words)
    if is_for_laying and kind != Card.JAIL:
        words = ("You have {card} on the table already.", "你的桌上已經有{card}。")
        is_twin = has(asked.player.table.kinds, kind)
        return say(words, card=asked.card(laid_card(view, me, kind))) if is_twin else say(_ALIKE)
    if row.costs and asked.player.hand.size < 2:
        return say(
            ("It costs one more hand card, and you have none.", "要多棄1張手牌，但你沒有別的手牌。")
        )
    if finds_somebody(view, me, card, title):
        return say(_ALIKE)
    if targets_of(view, me, title):
        return say(_IMMUNE)
    if row.model == Card.BANG and not under_bang_limit(view, me):
        return say(("You may play no more BANG! in this turn.", "這回合不能再使用BANG!。"))
    reach = say(_REACH.get(Aim(row.aim), ("",)), range=range_of(view, me))
    return say(_NEEDS.get(Effect(row.effect), _NOBODY), reach=reach)


def _why_no_answer(asked: Asked, card: int, is_laid: bool) -> Words:
    view, me, kind = asked.view, asked.me, asked.view.kind[card]
    is_listed = kind == view.pending.picking.kind or contains(view.core.legal.words, kind)
    if is_listed and has(eligible_copies(view, kind), card - view.first[kind]):
        return _ALIKE
    match asked.step:
        case Step.DODGE if is_laid and has(DODGES, kind):
            ignored = ("The attacker's ability ignores table cards.", "攻擊者的能力讓裝備無效。")
            return ignored if ignores_table_cards(view, asked.now.other) else _IMMUNE
        case Step.DODGE if not is_laid and has(dodge_kinds(view, me), kind):
            return _IMMUNE
        case Step.DODGE if has(DODGES, kind):
            return ("It dodges only from the table.", "它要先放在桌上才能迴避。")
        case Step.DODGE:
            return ("It does not dodge an attack.", "它不能迴避攻擊。")
        case Step.DUEL | Step.APPROACH:
            serves = not is_laid and has(bang_kinds(view, me), kind)
            return _IMMUNE if serves else ("Only a BANG! helps now.", "現在只有BANG!有用。")
        case Step.RESCUE if kind == Card.RESCUE:
            return _IMMUNE
        case Step.DYING:
            return (
                "Only a Repair from your hand saves the dying.",
                "即將陣亡時只能用手牌中的修理。",
            )
    return _NOT_NOW
