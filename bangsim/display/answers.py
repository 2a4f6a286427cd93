"""A player's legal answers in words. Copies that differ are separate choices."""

from collections.abc import Iterator

from bangsim.actions import Action
from bangsim.content.ability_types import Source
from bangsim.content.cards import YELLOW, Aim, Border, Card, Effect
from bangsim.content.characters import Character, Role
from bangsim.display import outcomes
from bangsim.display.asked import Asked
from bangsim.display.card_text import cards
from bangsim.display.text import card_name, face_of, seat_name
from bangsim.events.kinds import Taking
from bangsim.rows import row_at, row_of, row_of_title, title_of
from bangsim.rules.asking import card_behind, chosen_seat
from bangsim.rules.copies import chosen_card, copies_behind, eligible_copies
from bangsim.rules.damage import healing_of
from bangsim.rules.draw_step import draw_size
from bangsim.rules.prices import usable_rows
from bangsim.rules.targets import played_as
from bangsim.rules.turn import cards_over_limit
from bangsim.state import State, Step
from simcore.display.interface import Choice, Outcome
from simcore.display.language import Words
from simcore.native import NOBODY, bits, has, lowest, members, wipe

_DISCARD = ("discard {card}", "棄掉{card}")
_KEEP = ("keep {card}", "留下{card}")
_PAY = ("paying {card}", "棄掉{card}作為代價")
_ANSWER = ("answer with {card}", "以{card}回應")
_AT = ("at {seat}", "目標是{seat}")
_WITH_A_CARD = {
    Step.COST: _PAY,
    Step.PAY_TO_HEAL: _PAY,
    Step.PAY_TO_DRAW: _PAY,
    Step.TAKE: ("picking {card}", "選{card}"),
    Step.YIELD: ("give up {card}", "交出{card}"),
    Step.DODGE: _ANSWER,
    Step.DUEL: _ANSWER,
    Step.APPROACH: _ANSWER,
    Step.DYING: _ANSWER,
    Step.RESCUE: ("step in with {card}", "用{card}擋下攻擊"),
    Step.INHERIT: ("inherit {card}", "接收{card}"),
    Step.DISCARD: _DISCARD,
    Step.SCRAP: _DISCARD,
    Step.SHARE: _KEEP,
    Step.KEEP: _KEEP,
    Step.GIVE: ("give {card} to {seat}", "把{card}發給{seat}"),
    Step.CHECK_FROM_HAND: ("discarding {card}", "棄掉{card}"),
    Step.PICK_CHECK: ("take {card} as the check's result", "用{card}當檢定結果"),
}
_FATES = {
    **dict.fromkeys(
        (Step.COST, Step.PAY_TO_HEAL, Step.PAY_TO_DRAW),
        ("It is discarded without its effect.", "這張牌會被棄掉，不發揮效果。"),
    ),
    **dict.fromkeys(
        (Step.INHERIT, Step.SHARE, Step.KEEP), ("It goes into your hand.", "這張牌加入你的手牌。")
    ),
    **dict.fromkeys((Step.YIELD, Step.SCRAP), ("You lose this card.", "你失去這張牌。")),
    Step.GIVE: ("It goes into {seat}'s hand.", "這張牌加入{seat}的手牌。"),
}
"""Of a card that is only moved."""
_MOVED = (*_FATES, Step.TAKE, Step.DISCARD)
_ITS_TEXT = ("The card reads: {text}", "牌面說明：{text}")
_DRAWS = {
    Source.DISCARDS: (
        "Your first card is {card}, from the discards.",
        "第1張改拿棄牌堆頂的{card}。",
    ),
    Source.HAND: (
        "Your first card is a random one from a hand that you choose.",
        "第1張改從你指定的玩家手牌中隨機抽取。",
    ),
    Source.TABLE: (
        "You take another player's table card, and draw nothing.",
        "你拿走另一位玩家的一張裝備，不抽牌。",
    ),
}


def choices(asked: Asked) -> Iterator[Choice]:
    """He seldom means himself, so that seat comes last."""
    for action in sorted(members(asked.view.core.legal.words), key=lambda a: a == Action.SEAT):
        if action < Action.TABLE_CARD:
            for actions, copies in _copies(asked.view, action):
                yield _card(asked, actions, copies, "hand")
        elif action < Action.SEAT:
            yield _card(asked, (action,), [card_behind(asked.view, action)], "table")
        elif action < Action.COPY:
            yield _seat(asked, action)
        elif action < Action.ABILITY:
            yield _card(asked, (action,), _behind(asked.view, action), "hand")
        elif action == Action.ABILITY:
            yield _ability(asked)
        else:
            yield _pass(asked) if action == Action.PASS else _zone(asked, action)


def _copies(view: State, kind: int) -> list[tuple[tuple[int, ...], list[int]]]:
    """The actions that pick a card of this kind, each with the cards that it may stand for."""
    after = view.copy()
    wipe(after.core.legal)
    if chosen_card(after, kind) != NOBODY:
        return [((kind,), [view.first[kind] + copy for copy in bits(eligible_copies(view, kind))])]
    found = [((kind, action), _behind(after, action)) for action in members(after.core.legal.words)]
    return sorted(found, key=lambda each: each[1])


def _behind(view: State, action: int) -> list[int]:
    first = view.first[view.pending.picking.kind]
    return [first + copy for copy in bits(copies_behind(view, action))]


def _card(asked: Asked, actions: tuple[int, ...], copies: list[int], zone: str) -> Choice:
    say, step, card = asked.say, asked.step, copies[0]
    faces = [face_of(asked.plain(each)) for each in copies]
    words = " ".join([card_name(asked.id(card), asked.language), *faces])
    words += say((" (on the table)", "（裝備）")) * (zone == "table")
    owner = asked.now.other if step in (Step.TAKE, Step.INHERIT) else asked.me
    spots = [f"{zone}:{owner}:{asked.plain(each)}" for each in copies]
    if step in (Step.PLAY, Step.STAND_IN):
        return _move(asked, Choice(actions, words, spots=spots), copies, zone)
    phrase = say(_WITH_A_CARD[step], card=asked.any_of(copies), seat=asked.seat(asked.now.seat))
    text = say(_ITS_TEXT, text=asked.text(card)) * (step in _MOVED)
    on_offer = zone == "hand" and asked.view.pending.picking.from_offer
    return Choice(actions, words, phrase, _of_card(asked, card), text, () if on_offer else spots)


def _move(asked: Asked, begun: Choice, copies: list[int], zone: str) -> Choice:
    """Nobody is asked for an only cost or an only target, so the card's choice names them."""
    view, say, card = asked.view, asked.say, copies[0]
    title = played_as(view, card)
    if asked.step == Step.STAND_IN:
        title = row_at(view, asked.now.extra).deed
    row, name, words = row_of_title(view, title), asked.any_of(copies), begun.words
    lays = zone == "hand" and asked.step == Step.PLAY and not has(YELLOW, view.kind[card])
    verb = ("use {card}", "發動{card}") if zone == "table" else ("play {card}", "打出{card}")
    phrases = [say(("lay {card}", "放下{card}") if lays else verb, card=name)]
    if title != title_of(view, card):
        phrases[0] += say((" as {card}", "當作{card}"), card=asked.title(title))
        words += say((", as {card}", "，當作{card}"), card=asked.title(title))
    if row.costs and (cost := _only_cost(asked, card)):
        phrases.append(say(_PAY, card=asked.any_of(cost)))
    if lays and (row.aim == Aim.NONE or row.border == Border.GREEN):
        outcome = outcomes.of_laying(asked, card, title)
    else:
        outcome, targets = (
            outcomes.of_playing(asked, card, title),
            outcomes.targets(asked, card, title),
        )
        phrases += [_at(asked, targets[0])] if len(targets) == 1 else []
    text = asked.language.help(asked.catalog.cards[title].id)
    phrase = say((", ", "，")).join(phrases)
    return begun._replace(words=words, phrase=phrase, outcome=outcome, text=text)


def _only_cost(asked: Asked, card: int) -> list[int]:
    """The copies of which one pays for a card, unasked; none if he has a choice."""
    view = asked.view.copy()
    view.pending.now.step, view.pending.picking.excluded = Step.COST, card
    kinds = {view.kind[each] for each in members(asked.player.hand.words) if each != card}
    ways = [copies for kind in kinds for _, copies in _copies(view, kind)]
    return ways[0] if len(ways) == 1 else []


def _at(asked: Asked, seat: int) -> str:
    name = asked.say(("yourself", "你自己")) if seat == asked.me else asked.seat(seat)
    return asked.say(_AT, seat=name)


def _of_card(asked: Asked, card: int) -> Outcome:
    """In any step but those that begin a move."""
    view, say, now, damage = asked.view, asked.say, asked.now, asked.view.pending.damage
    match asked.step:
        case Step.DODGE:
            return _dodge(asked, card)
        case Step.RESCUE:
            words = ("He is spared, and you lose {loss}.", "他不會失血，改由你失去{loss}。")
            return outcomes.own_loss(asked, damage, words)
        case Step.DUEL:
            words = (
                "Now {seat} must discard a BANG!, or lose {loss}.",
                "換{seat}出BANG!，不出就失去{loss}。",
            )
            loss = outcomes.loss(asked, now.other, damage)
            return Outcome(say(words, seat=asked.seat(now.other), loss=loss))
        case Step.APPROACH:
            return Outcome(say(("You lose no life.", "你不會失血。")))
        case Step.DYING:
            gain = healing_of(view, asked.me, title_of(view, card))
            life = min(asked.player.life + gain, asked.player.max_life)
            words = ("You survive, with {life} life.", "你存活下來，剩{life}格血量。")
            if life <= 0:
                words = ("You are still dying, at {life} life.", "血量變成{life}，仍然即將陣亡。")
            return Outcome(say(words, life=life))
        case Step.DISCARD:
            more = cards_over_limit(view, asked.me) - 1
            words = ("You lose it, and must discard {n} more.", "你失去這張牌，還要再棄{n}張。")
            last = ("You lose it, and your turn ends.", "你失去這張牌，回合結束。")
            return Outcome(say(words if more else last, n=more))
        case Step.TAKE:
            is_own = now.other == asked.me and view.kind[card] != Card.NUKE
            was_warned = not has(asked.player.table.kinds, Card.NUKE)
            return Outcome(_taken(asked, asked.card(card)), is_own and not was_warned)
        case Step.PICK_CHECK:
            return outcomes.of_check(asked, card)
        case Step.CHECK_FROM_HAND:
            words = (
                "It is discarded. If you then pick it: {result}",
                "這張牌會被棄掉。若選它當結果：{result}",
            )
            return Outcome(say(words, result=outcomes.of_check(asked, card).words))
        case Step.COST:  # what the move achieves is told with its card or its target
            return Outcome()
    return Outcome(say(_FATES[asked.step], seat=asked.seat(now.seat)))


def _dodge(asked: Asked, card: int) -> Outcome:
    row, more = row_of(asked.view, card), asked.now.count - 1
    is_laid = card in members(asked.player.table.words)
    draws = row.amount * (row.effect == Effect.DODGE and (is_laid or row.border == Border.YELLOW))
    drawn = asked.say(("You draw {n}.", "你抽{n}。"), n=cards(draws, asked.language.language))
    words: Words = ("You dodge the attack.", "你迴避這次攻擊。")
    is_futile = not draws and more >= _dodges_at_hand(asked)
    if is_futile:
        words = (
            "It is not enough: you need {n} more, and have too few.",
            "不夠：還要再迴避{n}次，而你的牌不足。",
        )
    elif more:
        words = ("It is one dodge, and you need {n} more.", "算一次迴避，還要再迴避{n}次。")
    return Outcome(asked.together(asked.say(words, n=more), drawn * bool(draws)), is_futile)


def _dodges_at_hand(asked: Asked) -> int:
    view, legal = asked.view, members(asked.view.core.legal.words)
    if view.pending.picking.kind != NOBODY:  # the other kinds are no longer listed
        return asked.now.count
    held = sum(len(bits(eligible_copies(view, a))) for a in legal if a < Action.TABLE_CARD)
    return held + sum(Action.TABLE_CARD <= action < Action.SEAT for action in legal)


def _taken(asked: Asked, what: str) -> str:
    words = ("You destroy {what}.", "你破壞{what}。")
    if asked.now.extra & Taking.KEEP:
        words = ("You take {what} into your hand.", "你把{what}收進手牌。")
    return asked.say(words, what=what)


def _zone(asked: Asked, action: int) -> Choice:
    """A card that the taker does not pick himself."""
    say, other = asked.say, asked.now.other
    victim, zone = asked.view.seats[other], "hand" if action == Action.HAND else "table"
    picks = victim.named == Character.SCIROCCO
    words, what = ("A hand card", "一張手牌"), ("a random hand card", "隨機的一張手牌")
    if zone == "table":
        words, what = ("A table card", "一張裝備"), ("a table card that he picks", "他挑的一張裝備")
    elif picks:
        what = ("a hand card that he picks", "他挑的一張手牌")
    known = members((victim.hand if zone == "hand" else victim.table).words)
    spots = [f"{zone}:{other}:{card}" for card in ("?", *map(asked.plain, known))]
    phrase = say(_WITH_A_CARD[Step.TAKE], card=say(words).lower())
    return Choice((action,), say(words), phrase, Outcome(_taken(asked, say(what))), spots=spots)


def _seat(asked: Asked, action: int) -> Choice:
    view, say, move = asked.view, asked.say, asked.view.pending.move
    seat = chosen_seat(view, action)
    player, name, role = view.seats[seat], seat_name(seat, asked.language), view.core.roles[seat]
    phrase = _at(asked, seat)
    match asked.step:
        case Step.TARGET:
            outcome = outcomes.of_card(asked, move.card, move.title, seat)
        case Step.AIM:
            phrase = say(("aim the ability at {seat}", "能力的目標是{seat}"), seat=name)
            outcome = outcomes.of_aimed_row(asked, seat)
        case Step.COPY_ABILITY:
            phrase = say(("copy {seat}'s ability", "複製{seat}的能力"), seat=name)
            words = ("Your ability for this round: {text}", "這一輪你的能力：{text}")
            outcome = Outcome(say(words, text=asked.ability(player.ability)))
        case _:
            outcome = Outcome(
                say(("You take a card from {seat}.", "你從{seat}拿走一張牌。"), seat=name)
            )
    text = say(
        (
            "{character}, role {role}, life {life}, hand {hand}.",
            "{character}，陣營 {role}，血量 {life}，手牌 {hand}。",
        ),
        character=asked.language.name(asked.catalog.characters[player.character].id),
        role="?" if role == NOBODY else asked.language.name(Role(role).id),
        life=player.life,
        hand=player.hand.size,
    )
    if seat == asked.me:
        name, text = say(("Yourself", "你自己")), ""
    return Choice((action,), name, phrase, outcome, text, [f"seat:{seat}"])


def _ability(asked: Asked) -> Choice:
    view, say, now, player = asked.view, asked.say, asked.now, asked.player
    words, phrase = ("Use your ability", "發動能力"), ("use your ability", "發動能力")
    match asked.step:
        case Step.DRAW:
            top = view.discard_size and asked.card(view.top_discard)
            outcome = Outcome(say(_DRAWS[Source(player.powers.source)], card=top))
        case Step.CHECK:
            told = (
                "You discard two hand cards, and pick one of them as the result.",
                "你棄兩張手牌，從中挑一張當檢定結果。",
            )
            outcome = Outcome(say(told))
        case Step.TITANS:
            words, phrase = ("Yes", "要"), ("become the new character", "成為新角色")
            life = min(
                2, view.rules.life[now.extra] + view.rules.colony_bonus * (asked.me == view.colony)
            )
            told = (
                "Your life goes from {old} to {new}, and your ability becomes: {text}",
                "你的血量從{old}變成{new}，能力變成：{text}",
            )
            if life == player.life:
                told = ("Your ability becomes: {text}", "你的能力變成：{text}")
            changes = say(told, old=player.life, new=life, text=asked.ability(now.extra))
            outcome = Outcome(changes, life < player.life)
        case Step.WHICH_ROW:
            words, phrase = ("Yes", "是"), ("", "")
            outcome = outcomes.of_row(asked, now.extra)
        case _:
            rows = usable_rows(view, asked.me, asked.step != Step.PLAY)
            outcome = outcomes.of_row(asked, lowest(rows))
            if rows & (rows - 1):
                texts = " / ".join(map(asked.row, bits(rows)))
                outcome = Outcome(
                    say(("You choose one of these: {texts}", "從中選一個：{texts}"), texts=texts)
                )
    return Choice(
        (Action.ABILITY,), say(words), say(phrase), outcome, spots=[f"character:{asked.me}"]
    )


def _pass(asked: Asked) -> Choice:
    view, say, now = asked.view, asked.say, asked.now
    words, phrase = ("No", "不要"), ("do not use your ability", "不發動能力")
    match asked.step:
        case Step.PLAY | Step.DISCARD:
            words, phrase = ("End your turn", "結束回合"), ("end your turn", "結束回合")
            over = asked.me != view.ghost and cards_over_limit(view, asked.me)
            told = ("You must then discard {n}.", "接著要棄{n}。")
            told = told if over else ("The next player's turn begins.", "換下一位玩家。")
            outcome = Outcome(say(told, n=cards(over, asked.language.language)))
        case Step.DODGE | Step.DUEL | Step.APPROACH:
            words, phrase = ("No: take the hit", "不要：承受傷害"), ("take the hit", "承受傷害")
            outcome = outcomes.own_loss(asked, view.pending.damage)
        case Step.RESCUE:
            phrase, loss = (
                ("do not step in", "不解救"),
                outcomes.loss(asked, now.other, view.pending.damage),
            )
            told = (
                "Unless another steps in, {seat} loses {loss}.",
                "若沒有別人解救，{seat}失去{loss}。",
            )
            outcome = Outcome(say(told, seat=asked.seat(now.other), loss=loss))
        case Step.DYING:
            words, phrase = ("No: die", "不要：陣亡"), ("do not save yourself", "不自救")
            outcome = Outcome(say(("You die, and your role is shown.", "你陣亡，陣營公開。")), True)
        case Step.DRAW:
            drawn = cards(draw_size(view, asked.me), asked.language.language)
            outcome = Outcome(say(("You draw {n} from the deck.", "你從牌庫抽{n}。"), n=drawn))
        case Step.CHECK:
            outcome = Outcome(say(("The check is made from the deck.", "翻牌庫頂的牌來檢定。")))
        case Step.TITANS:
            phrase = ("keep your character", "保留原本的角色")
            outcome = Outcome(say(("Your ability and your life stay.", "能力和血量都不變。")))
        case Step.AIM:
            words, phrase = (
                ("Nobody", "誰都不選"),
                ("aim the ability at nobody", "能力不指定任何人"),
            )
            outcome = Outcome(say(("The ability does nothing this time.", "這次能力沒有效果。")))
        case _:
            words, phrase = ("No: the next one", "不是：換下一個"), ("", "")
            rows = usable_rows(view, asked.me, bool(now.count)) >> now.extra + 1 << now.extra + 1
            outcome = Outcome(say(("You are asked about the next one.", "接著會問你下一個能力。")))
            if not rows & (rows - 1):  # the last one is used unasked
                outcome = outcomes.of_row(asked, lowest(rows))
    return Choice((Action.PASS,), say(words), say(phrase), outcome)
