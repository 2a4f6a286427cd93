"""What a player is being asked, and why."""

from collections.abc import Iterable

from bangsim.content.ability_types import Source
from bangsim.content.cards import Card, Effect
from bangsim.display.answers import choices
from bangsim.display.asked import Asked
from bangsim.display.card_text import cards
from bangsim.display.help import Glossary, Wording
from bangsim.display.refusals import refusals
from bangsim.display.text import id_of
from bangsim.events.kinds import Taking
from bangsim.rows import row_of, title_of
from bangsim.rules.piles import discard_at
from bangsim.rules.turn import cards_over_limit
from bangsim.rules.zones import has_laid, laid_card
from bangsim.state import Frame, State, Step
from simcore.display.interface import Outcome, Question, Topic
from simcore.game import Plain
from simcore.native import NOBODY, contains

_PAY = (
    "Your ability: {row} You owe {cards}. Which do you discard?",
    "你的能力：{row}還要付{cards}，要棄哪張？",
)
# `seat` and `other` are the frame's.
_QUESTIONS = {
    Step.PLAY: ("Your turn. What do you play?", "輪到你，要出哪張牌？"),
    Step.STAND_IN: ("Your ability: {row} Which card do you play?", "你的能力：{row}要用哪張牌？"),
    Step.COST: (
        "{card} costs one more hand card. Which do you discard, without its effect?",
        "{card}要多棄1張手牌，棄掉的牌不發揮效果。要棄哪張？",
    ),
    Step.TARGET: ("Whom do you aim {card} at?", "{card}的目標是誰？"),
    Step.TAKE: (
        "By {cause}, you {verb} a card of {other}. Which?",
        "因為{cause}，你要{verb}{other}的一張牌。要選哪張？",
    ),
    Step.YIELD: (
        "By {cause}, {other} is to {verb} a card of yours, and your ability lets you pick. Which?",
        "因為{cause}，{other}要{verb}你的一張牌，你的能力讓你自己挑。要交出哪張？",
    ),
    Step.DODGE: ("{attack} Dodge?", "{attack}要迴避嗎？"),
    Step.RESCUE: (
        "{turn} hit{s} {other} with {card}. Do you take the hit in his place?",
        "{turn}用{card}擊中{other}。要代替他失血嗎？",
    ),
    Step.DUEL: (
        "You duel with {other}: the first who discards no BANG! loses {damage} life. Discard one?",
        "你正在和{other}決鬥，先不出BANG!的人失去{damage}格血量。要出嗎？",
    ),
    Step.APPROACH: (
        "{other} plays {card}: you discard a BANG!, or lose {damage} life. Discard one?",
        "{other}打出{card}：不出BANG!就失去{damage}格血量。要出嗎？",
    ),
    Step.DYING: (
        "You are down to {life} life, and die unless you regain {lack}. Save yourself?",
        "你的血量降到{life}，不回復{lack}格就會陣亡。要自救嗎？",
    ),
    Step.INHERIT: (
        "{other} is dead, and you share his cards with another heir. Which do you take?",
        "{other}陣亡，你和另一位繼承者輪流拿他的牌。要拿哪張？",
    ),
    Step.DISCARD: (
        "Your turn ends, and you hold {cards} more than you may keep. What do you discard?",
        "回合結束，你的手牌比上限多{cards}。要棄哪張？",
    ),
    Step.DRAW: (
        "It is your draw step, which your ability can change. Do you use it?",
        "現在是你的抽牌步驟，你的能力可以改變抽法。要發動嗎？",
    ),
    Step.DRAW_FROM: (
        "Your ability lets you draw from another player. From whom?",
        "你的能力讓你改拿別人的牌。要拿誰的？",
    ),
    Step.SHARE: (
        "By {card}, each player keeps one of the cards that go round. Which do you keep?",
        "因為{card}，每位玩家從傳來的牌中留下1張。要留哪張？",
    ),
    Step.KEEP: (
        "Your ability shows you these cards for your draw, and you keep {count} more. {rest} "
        "Which do you keep?",
        "你的能力讓你看這些牌，你還能留下{count}張。{rest}要留哪張？",
    ),
    Step.GIVE: (
        "Your ability gives each other player a card of your draw. Which does {seat} get?",
        "你的能力要把抽到的牌發給其他玩家各1張。要給{seat}哪張？",
    ),
    Step.CHECK: ("{check} Do you use your ability?", "{check}要發動能力嗎？"),
    Step.CHECK_FROM_HAND: (
        "{check} Your ability costs {cards} more. Which do you discard?",
        "{check}你的能力還要棄{cards}，要棄哪張？",
    ),
    Step.PICK_CHECK: (
        "{check} Your ability lets you pick the result. Which card is it?",
        "{check}你的能力讓你挑選結果，要用哪張？",
    ),
    Step.PAY_TO_HEAL: _PAY,
    Step.PAY_TO_DRAW: _PAY,
    Step.SCRAP: (
        "The event {event} costs each player a blue table card. Which do you discard?",
        "事件{event}要每位玩家棄掉1張藍邊裝備。要棄哪張？",
    ),
    Step.COPY_ABILITY: (
        "A round begins, and your ability copies another player's. Whose?",
        "新的一輪開始，你的能力可以複製別人的能力。要複製誰的？",
    ),
    Step.TITANS: (
        "The event {event} offers you a new character for good. Do you become {character}?",
        "事件{event}讓你可以永久換成新角色。要成為{character}嗎？",
    ),
    Step.AIM: ("{owner}: {row} Whom do you choose?", "{owner}：{row}要選誰？"),
    Step.WHICH_ROW: (
        "You have several abilities. Is this the one that you use? {row}",
        "你有好幾個能力。要發動的是這個嗎？{row}",
    ),
}
_CHECKS = {
    Card.NUKE: (
        "You check for {card}, which explodes on these spades: {ranks}.",
        "你要為{card}檢定，會引爆的黑桃：{ranks}。",
    ),
    Card.JAIL: (
        "You check for {card}: without a heart you miss your turn.",
        "你要為{card}檢定：不是紅心就不能抽牌和出牌。",
    ),
    Card.COVER: (
        "You check for {card}: a heart counts as a dodge.",
        "你要為{card}檢定：紅心算一次迴避。",
    ),
}
_REMEDY = (
    "Your turn ends, and your ability can restore life. Do you use it?",
    "回合結束，你的能力可以回復血量。要發動嗎？",
)
_LATER_PARTS = (
    *("stand_in", "cost", "target", "take"),
    *("draw_from", "check_from_hand", "pay_to_heal", "pay_to_draw", "aim", "which_row"),
)
_WITHIN_A_MOVE = (
    *("play", "use", "lay", "pay", "ability", "invoke", "show", "aim", "take", "destroy"),
)


def always_asks(position: Plain) -> bool:
    return "pending" not in position and position["phase"] == "play"


def is_mid_move(position: Plain, news: Iterable[Plain]) -> bool:
    """The rules pick an only kind of card unasked, so a question for its copy may begin a move."""
    pending, events = position.get("pending", {}), [e for e in news if e["event"] != "say"]
    if pending.get("step") not in _LATER_PARTS:
        return "copy_of" in pending and not events
    aimed_at = {e.get("other") for e in events if e["event"] in ("play", "use", "destroy")}
    if pending["step"] == "take" and aimed_at - {pending.get("other")}:
        return False  # a mine asks for each of its victims anew
    return all(e["event"] in _WITHIN_A_MOVE and e["seat"] == pending["decider"] for e in events)


def question(view: State, language: Wording, _: State) -> Question:
    asked = Asked(view, language)
    offered = list(choices(asked))
    if asked.step == Step.PICK_CHECK and all(each.outcome.warns for each in offered):  # no way out
        offered = [each._replace(outcome=Outcome(each.outcome.words)) for each in offered]
    refused = refusals(asked, {spot for choice in offered for spot in choice.spots})
    is_remedy = asked.step == Step.DISCARD and not cards_over_limit(view, asked.me)
    words = _REMEDY if is_remedy else _QUESTIONS[asked.step]
    return Question(asked.say(words, **_blanks(asked)), offered, list(refused))


def _blanks(asked: Asked) -> dict[str, object]:
    view, now, say, name = asked.view, asked.now, asked.say, asked.language.name
    blanks: dict[str, object] = {
        "seat": asked.seat(now.seat),
        "other": say(("yours", "自己")) if now.other == asked.me else asked.seat(now.other),
        "turn": say(("You", "你")) if view.turn == asked.me else asked.seat(view.turn),
        "s": "s" * (view.turn != asked.me),
        "card": now.card != NOBODY and asked.card(now.card),
        "count": now.count,
        "cards": cards(now.count, asked.language.language),
        "damage": view.pending.damage,
        "life": asked.player.life,
        "lack": 1 - asked.player.life,
        "event": view.event != NOBODY and name(asked.catalog.events[view.event].id),
    }
    match asked.step:
        case Step.STAND_IN | Step.PAY_TO_HEAL | Step.PAY_TO_DRAW | Step.AIM | Step.WHICH_ROW:
            blanks["row"] = asked.row(now.extra)
            blanks["owner"] = name(asked.catalog.rows[now.extra].owner)
        case Step.TAKE | Step.YIELD:
            blanks["cause"] = _cause_of_taking(asked)
            blanks["verb"] = say(
                ("take", "拿走") if now.extra & Taking.KEEP else ("destroy", "破壞")
            )
        case Step.DODGE:
            needs = say(("It takes {n} more dodges.", "還需要迴避{n}次。"), n=now.count)
            blanks["attack"] = asked.together(_attack(asked, now), needs * (now.count > 1))
        case Step.DISCARD:
            blanks["cards"] = cards(cards_over_limit(view, asked.me), asked.language.language)
        case Step.SHARE if row_of(view, now.card).effect != Effect.SHARE:  # a stand-in
            blanks["card"] = asked.title(Card.LA_VIE_EN_ROSE)
        case Step.KEEP if asked.player.powers.source == Source.CHOICE:
            blanks["rest"] = say(("The last goes back on the deck.", "最後一張放回牌庫頂。"))
        case Step.KEEP:
            blanks["rest"] = say(("The rest go to the others.", "其餘的發給其他玩家。"))
        case Step.CHECK | Step.CHECK_FROM_HAND | Step.PICK_CHECK:
            blanks["check"] = _check(asked)
        case Step.TITANS:
            blanks["character"] = name(asked.catalog.characters[now.extra].id)
    return blanks


def _attack(asked: Asked, frame: Frame) -> str:
    words = ("{other} attacks you with {card}.", "{other}用{card}攻擊你。")
    if frame.other == asked.me:
        words = ("You attack yourself with {card}.", "你用{card}攻擊自己。")
    card = asked.card(frame.card)
    if row_of(asked.view, frame.card).effect not in (Effect.ATTACK, Effect.SALVO):
        card += asked.say((", by an ability", "（靠能力）"))
    return asked.say(words, other=asked.seat(frame.other), card=card)


def _check(asked: Asked) -> str:
    """A built-in Cover is no card, and so has the printed name."""
    view, kind = asked.view, asked.now.extra
    is_laid = has_laid(view, asked.me, kind)
    title = title_of(view, laid_card(view, asked.me, kind)) if is_laid else kind
    ranks = asked.language.glossary.nuke_ranks
    check = asked.say(_CHECKS[Card(kind)], card=asked.title(title), ranks=asked.say(ranks))
    frames = [view.pending.stack[depth] for depth in range(view.pending.depth)]
    attacks = [frame for frame in frames if frame.step == Step.COVER_RESULT]
    return asked.together(*(_attack(asked, frame) for frame in attacks[-1:]), check)


def _cause_of_taking(asked: Asked) -> str:
    """The move's card is the first of those that it has spent."""
    view = asked.view
    discards = (discard_at(view, index) for index in range(view.discard_size))
    spent = next((card for card in discards if contains(view.spent.words, card)), None)
    if spent is not None and row_of(view, spent).effect in (
        Effect.TAKE,
        Effect.DESTROY,
        Effect.MINE,
    ):
        return asked.card(spent)
    return asked.say(("an ability", "能力"))


def topics_in_sight(glossary: Glossary, position: Plain, seat: int) -> list[Topic]:
    pending, players = position.get("pending", {}), position["seats"]
    seen = [pending.get("card"), *pending.get("offer", ())]
    seen += [pending.get("character"), position["event"]]
    for player in players[seat:] + players[:seat]:
        seen += [player["character"], player.get("ability"), *player["hand"], *player["table"]]
    ids = dict.fromkeys(id_of(each) for each in (*seen, *position["discard"][-1:]) if each)
    return [glossary.topics[id] for id in ids]
