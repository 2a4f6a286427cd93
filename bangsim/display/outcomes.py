"""What an answer would do, as far as the decider's view tells."""

from bangsim.content.ability_types import AbilityRow, Deed, Means, Sort, Target
from bangsim.content.cards import Aim, Border, Card, CardRow, Effect
from bangsim.content.faces import Suit
from bangsim.display.asked import Asked
from bangsim.display.card_text import cards
from bangsim.rows import row_at, row_of_title, then_of
from bangsim.rules.damage import healing_of
from bangsim.rules.distance import range_of, within
from bangsim.rules.effects import damage_of
from bangsim.rules.equipment import lay
from bangsim.rules.prices import kinds_for
from bangsim.rules.suits import immune_to, sets_off_nuke, suit_of
from bangsim.rules.targets import finds_somebody, targets_of
from bangsim.rules.zones import has_laid
from bangsim.state import State
from simcore.display.interface import Outcome
from simcore.display.language import Words, life_lost
from simcore.native import NOBODY, bits, has, members

_COSTS_LIFE = ("It also costs you life.", "你自己也會失去血量。")
_YOU_DRAW = ("You draw {cards}.", "你抽{cards}。")
_NOBODY_LEFT = ("It does nothing: no other player is affected.", "沒有效果：沒有其他玩家受影響。")
_AT_EVERYBODY = {
    Effect.SALVO: (
        "Each of the others ({seats}) loses {n} life unless he dodges.",
        "{seats}若沒有迴避，各失去{n}格血量。",
    ),
    Effect.APPROACH: (
        "Each of the others ({seats}) discards a BANG! or loses {n} life.",
        "{seats}各要出一張BANG!，否則失去{n}格血量。",
    ),
}
_AT_ANOTHER = {
    Effect.ATTACK: ("Unless he dodges, {seat} loses {loss}.", "{seat}若沒有迴避，就失去{loss}。"),
    Effect.DUEL: (
        "If he runs out of BANG! first, {seat} loses {loss}; if you do, you lose {own}.",
        "{seat}先出不了BANG!就失去{loss}；你先出不了則失去{own}。",
    ),
    Effect.TAKE: ("You take a card from {seat}.", "你從{seat}拿走一張牌。"),
    Effect.DESTROY: ("You destroy a card of {seat}.", "你破壞{seat}的一張牌。"),
    Effect.JAIL: (
        "{seat} misses his next turn, unless his check is a heart.",
        "除非檢定出紅心，{seat}下回合不能抽牌和出牌。",
    ),
}
_BY_A_ROW = {
    Deed.DRAW: ("{seat} draws {cards}.", "{seat}抽{cards}。"),
    Deed.DAMAGE: ("{seat} loses {loss}.", "{seat}失去{loss}。"),
    Deed.TAKE: ("You take {cards} from {seat}.", "你從{seat}拿走{cards}。"),
    Deed.DESTROY: ("You destroy {cards} of {seat}.", "你破壞{seat}的{cards}。"),
}


def loss(asked: Asked, seat: int, amount: int) -> str:
    if seat == asked.view.ghost:
        return asked.say(("no life, being a ghost", "0格血量（亡靈不會失血）"))
    return life_lost(amount, asked.view.seats[seat].life, asked.language.language)


def own_loss(
    asked: Asked, amount: int, words: Words = ("You lose {loss}.", "你失去{loss}。")
) -> Outcome:
    return Outcome(asked.say(words, loss=loss(asked, asked.me, amount)), True)


def targets(asked: Asked, card: int, title: int) -> list[int]:
    view, me = asked.view, asked.me
    is_aimed = row_of_title(view, title).aim != Aim.NONE
    return bits(targets_of(view, me, title) & ~immune_to(view, me, card)) if is_aimed else []


def of_playing(asked: Asked, card: int, title: int) -> Outcome:
    """Empty if he has yet to choose the target."""
    target, *more = targets(asked, card, title) or [NOBODY]
    if more:
        return Outcome()
    words, warns = of_card(asked, card, title, target)
    alone = asked.say(("Nobody else can be its target.", "沒有其他玩家可以當目標。"))
    return Outcome(asked.together(alone * (target == asked.me), words), warns)


def of_card(asked: Asked, card: int, title: int, target: int) -> Outcome:
    """Of a card that acts at once. `target` is NOBODY if it has none."""
    outcome = _of_effect(asked, card, title, target)
    rows = [row_at(asked.view, number) for number in bits(then_of(asked.view, title))]
    if any(map(_hurts_its_user, rows)):
        then = asked.say(_COSTS_LIFE)
        return Outcome(asked.together(outcome.words, then), True)
    effect = row_of_title(asked.view, title).effect
    is_idle = outcome.warns and effect not in (Effect.ATTACK, Effect.DESTROY)
    return Outcome() if rows and is_idle else outcome  # its rows still act


def _of_effect(asked: Asked, card: int, title: int, target: int) -> Outcome:
    view, me, row = asked.view, asked.me, row_of_title(asked.view, title)
    effect, damage = Effect(row.effect), damage_of(view, me, row)
    affected = view.alive & ~immune_to(view, me, card)
    if effect == Effect.HEAL:
        return healing(
            asked, 1 << (me if target == NOBODY else target), healing_of(view, me, title)
        )
    if effect == Effect.HEAL_ALL:
        return healing(asked, affected, row.amount)
    if effect == Effect.DRAW and not row.amount:
        return Outcome(
            asked.say(("It does nothing: it draws no card.", "沒有效果：不會抽牌。")), True
        )
    if effect in _AT_EVERYBODY:
        if others := affected & ~(1 << me):
            return Outcome(asked.say(_AT_EVERYBODY[effect], seats=asked.seats(others), n=damage))
        return Outcome(asked.say(_NOBODY_LEFT), True)
    if target == me:
        return _at_himself(asked, row)
    if target == NOBODY:
        return Outcome()
    losses = {"loss": loss(asked, target, damage), "own": loss(asked, me, damage)}
    return Outcome(asked.say(_AT_ANOTHER[effect], seat=asked.seat(target), **losses))


def _at_himself(asked: Asked, row: CardRow) -> Outcome:
    if row.effect == Effect.ATTACK:
        words = (
            "You attack yourself: unless you dodge, you lose {loss}.",
            "你攻擊的是自己：若沒有迴避，就失去{loss}。",
        )
        return own_loss(asked, damage_of(asked.view, asked.me, row), words)
    words = ("You destroy one of your own table cards.", "你破壞的是自己的一張裝備。")
    return Outcome(asked.say(words), not has_laid(asked.view, asked.me, Card.NUKE))


def healing(asked: Asked, seats: int, amount: int) -> Outcome:
    gains = []
    for seat in bits(seats & asked.view.living):
        player = asked.view.seats[seat]
        if gain := min(amount, player.max_life - player.life):
            words = ("{n} life to {seat}", "{seat}回復{n}格血量")
            gains.append(asked.say(words, n=gain, seat=asked.seat(seat)))
    if gains:
        return Outcome(
            asked.say(("It restores {gains}.", "{gains}。"), gains=asked.language.join(gains))
        )
    words = (
        "It does nothing: {seats} cannot gain life now.",
        "沒有效果：{seats}現在無法回復血量。",
    )
    return Outcome(asked.say(words, seats=asked.seats(seats)), True)


def of_laying(asked: Asked, card: int, title: int) -> Outcome:
    """Before himself. The rules lay it on a copy of the view, and the two are compared."""
    view, me, after, say = asked.view, asked.me, asked.view.copy(), asked.say
    lay(after, me, card, me)
    row, (had, has_now) = row_of_title(view, title), (_reach(each, me) for each in (view, after))
    gone = _laid(view) - _laid(after)
    rid_of = _in_reach_of(view, me) & ~_in_reach_of(after, me)
    changes = [
        (
            ("It brings {what} into your range.", "{what}進入你的射程。"),
            asked.seats(has_now & ~had),
        ),
        (
            ("It puts {what} out of your range.", "{what}脫離你的射程。"),
            asked.seats(had & ~has_now),
        ),
        (("It takes you out of the range of {what}.", "你脫離{what}的射程。"), asked.seats(rid_of)),
        (
            ("It discards {what}.", "{what}會被棄掉。"),
            asked.language.join([*map(asked.card, sorted(gone))]),
        ),
    ]
    told = [say(words, what=what) for words, what in changes if what]
    warnings = [
        (
            row.effect == Effect.GUN and range_of(after, me) <= range_of(view, me),
            ("Your range does not grow.", "你的射程不會增加。"),
        ),
        (
            row.effect == Effect.NUKE,
            (
                "It lies before you, so you are the first to risk it.",
                "核彈放在你面前，最先檢定的是你。",
            ),
        ),
        (
            row.border != Border.GREEN
            and any(_hurts_its_user(row_at(view, each)) for each in bits(then_of(view, title))),
            _COSTS_LIFE,
        ),
    ]
    warned = [say(words) for holds, words in warnings if holds]
    return Outcome(asked.together(*warned, *told), bool(warned))


def _reach(view: State, seat: int) -> int:
    return within(view, seat, range_of(view, seat))


def _in_reach_of(view: State, target: int) -> int:
    return sum(1 << seat for seat in bits(view.alive) if has(_reach(view, seat), target))


def _laid(view: State) -> set[int]:
    return {card for seat in bits(view.alive) for card in members(view.seats[seat].table.words)}


def _hurts_its_user(row: AbilityRow) -> bool:
    hits_him = row.target in (Target.SELF, Target.EVERYBODY)
    return row.sort != Sort.USE and row.deed == Deed.DAMAGE and hits_him


def of_row(asked: Asked, number: int) -> Outcome:
    """Of a price or a stand-in that he begins."""
    row, text = row_at(asked.view, number), asked.row(number)
    if row.sort == Sort.PAY and row.key == Means.LIFE:
        return Outcome(asked.together(own_loss(asked, row.cost).words, text), True)
    if row.sort == Sort.USE:  # he is not asked for an only kind of card
        view, hand = asked.view, members(asked.player.hand.words)
        fitting = [card for card in hand if has(kinds_for(row), view.kind[card])]
        fitting = [card for card in fitting if finds_somebody(view, asked.me, card, row.deed)]
        if len({view.kind[card] for card in fitting}) == 1:
            words, warns = of_playing(asked, fitting[0], row.deed)
            return Outcome(asked.together(text, words), warns)
    return Outcome(text, _hurts_its_user(row))


def of_aimed_row(asked: Asked, seat: int) -> Outcome:
    deed, amount = Deed(row_at(asked.view, asked.now.extra).deed), asked.now.count
    if deed == Deed.HEAL:
        return healing(asked, 1 << seat, amount)
    blanks = {"cards": cards(amount, asked.language.language), "loss": loss(asked, seat, amount)}
    words = _YOU_DRAW if seat == asked.me else _BY_A_ROW[deed]
    return Outcome(asked.say(words, seat=asked.seat(seat), **blanks))


def of_check(asked: Asked, card: int) -> Outcome:
    """If this card is its result."""
    view, say, face = asked.view, asked.say, asked.view.face[card]
    is_heart = suit_of(view, face) == Suit.HEARTS
    match asked.now.extra:
        case Card.NUKE if sets_off_nuke(view, face):
            words = ("The nuke explodes, and you lose {loss}.", "核彈爆炸，你失去{loss}。")
            return own_loss(asked, view.rules.nuke_damage, words)
        case Card.NUKE:
            return Outcome(say(("The nuke does not explode.", "核彈不會爆炸。")))
        case Card.JAIL if is_heart:
            return Outcome(
                say(("You break out, and take your turn.", "你逃脫成功，照常進行回合。"))
            )
        case Card.JAIL:
            words = (
                "You stay in jail, and neither draw nor play.",
                "你被囚禁，這回合不能抽牌和出牌。",
            )
            return Outcome(say(words), True)
    if is_heart:
        return Outcome(say(("The check counts as a dodge.", "檢定成功，算一次迴避。")))
    return Outcome(say(("The check fails: it is no dodge.", "檢定失敗，不算迴避。")), True)
