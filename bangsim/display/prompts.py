"""What a player is being asked, and his legal answers, in words."""

from itertools import groupby

from bangsim.content.cards import Card
from bangsim.display.help import Glossary, Wording
from bangsim.display.text import SUITS, card_name, face_of, id_of, role_name, seat_name
from simcore.display.interface import Topic
from simcore.game import Plain

# By step. In a step that is about two players, `other` is the one who is not asked.
_QUESTIONS = {
    "play": ("Your turn. What do you play?", "輪到你，要出哪張牌？"),
    "stand_in": ("Which card do you play as {card}?", "要把哪張牌當作{card}？"),
    "cost": ("Which card do you discard to pay for {card}?", "要棄哪張牌來發動[{card}]？"),
    "target": ("Whom do you aim {card} at?", "[{card}]的目標是誰？"),
    "take": ("Which of {other}'s cards?", "要選{other}的哪張牌？"),
    "yield": ("Which card do you give up to {other}?", "要讓{other}拿走或破壞哪張牌？"),
    "dodge": ("{other} attacks you with {card}. Dodge?", "{other}用[{card}]攻擊你，要迴避嗎？"),
    "rescue": ("{other} is about to be hit. Step in?", "{other}即將中彈，要解救嗎？"),
    "duel": ("You duel with {other}. Discard a BANG!?", "你正在和{other}決鬥，要出BANG!嗎？"),
    "approach": ("The colony approaches. Discard a BANG!?", "殖民地逼近，要出BANG!嗎？"),
    "dying": ("You are dying. Save yourself?", "你即將陣亡，要自救嗎？"),
    "inherit": ("Which of {other}'s cards do you inherit?", "要接收{other}的哪張牌？"),
    "discard": ("Your turn ends. What do you discard?", "回合結束，要棄哪張牌？"),
    "draw": ("Do you use your ability for your draw?", "抽牌時要發動能力嗎？"),
    "draw_from": ("From whom do you take a card?", "要拿誰的牌？"),
    "share": ("Which card do you keep?", "要留下哪張牌？"),
    "keep": ("Which card do you keep?", "要留下哪張牌？"),
    "give": ("Which card do you give to {other}?", "要把哪張牌發給{other}？"),
    "check": ("Do you use your ability for this check?", "這次檢定要發動能力嗎？"),
    "check_from_hand": ("Which card do you discard for the check?", "要棄哪張牌來檢定？"),
    "pick_check": ("Which card is the check's result?", "要用哪張牌當檢定結果？"),
    "pay_to_heal": ("Which card do you discard to regain life?", "要棄哪張牌來回復血量？"),
    "pay_to_draw": ("Which card do you discard for your ability?", "要棄哪張牌來發動能力？"),
    "scrap": ("Which blue table card do you discard?", "要棄掉哪張藍邊裝備？"),
    "copy_ability": ("Whose ability do you copy?", "要複製誰的能力？"),
    "titans": ("Do you become {character}, with 2 life?", "要成為{character}（2格血量）嗎？"),
    "aim": ("Whom do you choose? {row}", "要選誰？{row}"),
    "which_row": ("Is this the ability that you use? {row}", "要發動的是這個能力嗎？{row}"),
}
_TAKE_THE_LOSS = ("No: lose the life", "不要：失去血量")
_PASSES = {
    "play": ("End your turn", "結束回合"),
    "discard": ("Nothing", "不棄牌"),
    "dodge": ("No: take the hit", "不要：承受攻擊"),
    "duel": _TAKE_THE_LOSS,
    "approach": _TAKE_THE_LOSS,
    "dying": ("No: die", "不要：陣亡"),
    "aim": ("Nobody", "誰都不選"),
    "which_row": ("No: another one", "不是：換別的能力"),
}
_FROM_OFFER = ("share", "keep", "give", "pick_check")
_FROM_OTHERS_TABLE = ("take", "inherit")
_EXPLAINED = ("play", "share", "keep", "give", "take")
_LATER_PARTS = (
    *("stand_in", "cost", "target", "take"),
    *("draw_from", "check_from_hand", "pay_to_heal", "pay_to_draw", "aim", "which_row"),
)


def _pending(position: Plain) -> Plain:
    """A position names no pending step for the plain steps of a turn."""
    turn = position["turn"]
    pending: Plain = position.get("pending", {"step": position["phase"], "decider": turn})
    seats = {pending.get("seat"), pending.get("other")} - {None, pending["decider"]}
    return pending | {"other": seats.pop() if seats else pending["decider"]}


def always_asks(position: Plain) -> bool:
    return "pending" not in position and position["phase"] == "play"


def is_mid_move(position: Plain) -> bool:
    pending = _pending(position)
    return "copy_of" in pending or pending["step"] in _LATER_PARTS


def question(position: Plain, language: Wording) -> str:
    pending, say = _pending(position), language.say
    if "copy_of" in pending:
        name = card_name(pending["copy_of"], language)
        return say(("Which {card}?", "要用哪一張[{card}]？"), card=name)
    card = (
        _stood_in_for(pending, language) if pending["step"] == "stand_in" else pending.get("card")
    )
    return say(
        _QUESTIONS[pending["step"]],
        other=seat_name(pending["other"], language),
        card=card and card_name(card, language),
        row="row" in pending and say(language.glossary.rows[pending["row"]].help),
        character=language.name(pending.get("character", "none")),
    )


def _stood_in_for(pending: Plain, language: Wording) -> str:
    rows = {each.label: each.row for each in language.glossary.catalog.rows}
    return Card(rows[pending.get("row", "haro.1")].deed).id


def answer(action: str, position: Plain, language: Wording, brief: bool = False) -> str:
    pending, say = _pending(position), language.say
    group, _, what = action.partition(":")
    match group:
        case "card" | "table" if what:
            return _card(group, what, position, pending, language, brief)
        case "copy":
            return _copy(int(what), position, pending, language)
        case "seat":
            return _seat(int(what), position, pending, language, brief)
        case "ability":
            return _ability(position, pending, language, brief)
        case "hand":
            return say(("A card of the hand", "一張手牌"))
        case "table":
            return say(("A table card, which he picks", "一張裝備，由他挑選"))
    return say(_PASSES.get(pending["step"], ("No", "不要")))


def spots(action: str, position: Plain, language: Wording) -> list[str]:
    """As `pieces.py` names the parts of a picture."""
    pending = _pending(position)
    step, decider, other = pending["step"], pending["decider"], pending["other"]
    group, _, what = action.partition(":")
    match group:
        case "card" | "table" if what and step not in _FROM_OFFER:
            owner = other if step in _FROM_OTHERS_TABLE else decider
            zone = "table" if group == "table" else "hand"
            cards = _copies(group, what, position, pending, language)
            return [f"{zone}:{owner}:{card}" for card in cards]
        case "seat":
            return [f"seat:{(decider + int(what)) % len(position['seats'])}"]
        case "hand" | "table" if not what:
            return [f"{group}:{other}:{card or '?'}" for card in position["seats"][other][group]]
        case "ability":
            return [f"character:{decider}"]
    return []


def _copies(group: str, id: str, position: Plain, pending: Plain, language: Wording) -> list[str]:
    step = pending["step"]
    owner = position["seats"][pending["other" if step in _FROM_OTHERS_TABLE else "decider"]]
    zone = owner["table" if group == "table" else "hand"]
    cards = pending["offer"] if step in _FROM_OFFER else zone
    return [card for card in cards if card and language.row(id_of(card)).model == Card.of(id)]


def _card(
    group: str, id: str, position: Plain, pending: Plain, language: Wording, brief: bool
) -> str:
    """A later card goes by its own name, although the action has its model's."""
    by_id = groupby(_copies(group, id, position, pending, language), id_of)
    return " / ".join(
        _title(group, list(cards), pending["step"], language, brief) for _, cards in by_id
    )


def _title(group: str, cards: list[str], step: str, language: Wording, brief: bool) -> str:
    say, id = language.say, id_of(cards[0])
    words = f"{card_name(id, language)} {' '.join(map(face_of, cards))}"
    if group == "table":
        words += say((" (on the table)", "（裝備）"))
    if (step, language.row(id).model) == ("play", Card.MISSED):  # a stand-in
        return words + say((", as BANG!", "，當作BANG!"))
    return f"{words} - {language.help(id)}" if step in _EXPLAINED and not brief else words


def _copy(face_class: int, position: Plain, pending: Plain, language: Wording) -> str:
    if "copies" in pending:
        return card_name(pending["copies"][str(face_class)], language)
    has_nuke_rank, suit = divmod(face_class, len(SUITS))
    sign = list(SUITS.values())[suit]
    copies = _copies("card", pending["copy_of"], position, pending, language)
    alike = [card for card in copies if face_of(card).startswith(sign)]
    if len(alike) == 1:
        return card_name(alike[0], language)
    rank = (
        ("{sign}, of a rank that sets off the nuke", "{sign}，會引爆核彈的數字")
        if has_nuke_rank
        else ("{sign}, of a rank that does not set off the nuke", "{sign}，不會引爆核彈的數字")
    )
    return language.say(rank, sign=sign)


def _seat(offset: int, position: Plain, pending: Plain, language: Wording, brief: bool) -> str:
    if offset == 0:
        return language.say(("Yourself", "你自己"))
    seat = (pending["decider"] + offset) % len(position["seats"])
    if brief:
        return seat_name(seat, language)
    player = position["seats"][seat]
    return language.say(
        (
            "{seat}: {character}, role {role}, life {life}, hand {hand}",
            "{seat}：{character}，陣營 {role}，血量 {life}，手牌 {hand}",
        ),
        seat=seat_name(seat, language),
        character=language.name(player["character"]),
        role=role_name(player, language),
        life=player["life"],
        hand=len(player["hand"]),
    )


def _ability(position: Plain, pending: Plain, language: Wording, brief: bool) -> str:
    player, say = position["seats"][pending["decider"]], language.say
    if pending["step"] == "which_row":
        return say(("Yes", "是"))
    words = say(("Yes", "要") if "character" in pending else ("Use your ability", "發動能力"))
    character = pending.get("character") or player.get("ability", player["character"])
    helps = [character]
    if position["event"] and "character" not in pending and _has_moves(position["event"], language):
        helps.append(position["event"])
    return words if brief else f"{words} - {' / '.join(map(language.help, helps))}"


def _has_moves(event: str, language: Wording) -> bool:
    return any(each.owner == event and each.row.is_move for each in language.glossary.catalog.rows)


def topics_in_sight(glossary: Glossary, position: Plain, seat: int) -> list[Topic]:
    pending, players = position.get("pending", {}), position["seats"]
    seen = [pending.get("card"), *pending.get("offer", ())]
    seen += [pending.get("character"), position["event"]]
    for player in players[seat:] + players[:seat]:
        seen += [player["character"], player.get("ability"), *player["hand"], *player["table"]]
    ids = dict.fromkeys(id_of(each) for each in (*seen, *position["discard"][-1:]) if each)
    return [glossary.topics[id] for id in ids]
