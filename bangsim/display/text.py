"""The log in sentences, and the table as text."""

from collections.abc import Sequence

from bangsim.content.names import ROLE_NAMES
from bangsim.display.help import Wording
from bangsim.display.last_move import Recent, recent
from simcore.display.language import Language, columns, quoted
from simcore.game import Plain

SUITS = dict(zip("SHDC", "♠♥♦♣", strict=True))
OUTCOMES = {
    "colony_side": ("The Colony and Zeon win.", "殖民地與吉翁殘黨獲勝。"),
    "federation": ("The Federation wins.", "連邦軍獲勝。"),
    "cima": ("Cima wins.", "西瑪艦隊獲勝。"),
    "truncated": ("The game is cut off, and nobody wins.", "遊戲中止，沒有人獲勝。"),
}
REASONS = {
    "colony_side": ("No Federation or Cima player is left alive.", "連邦軍和西瑪艦隊已全數陣亡。"),
    "federation": (
        "The Colony is dead, and no Cima is the lone survivor. Its players win even if dead.",
        "殖民地陣亡，而且場上不是只剩一位西瑪艦隊。連邦軍即使陣亡也獲勝。",
    ),
    "cima": ("The Colony is dead, and he alone survives.", "殖民地陣亡，場上只剩他一人。"),
    "truncated": ("It has reached the limit of decisions.", "決策次數已達上限。"),
}
ROUND = ("Round {number}", "第{number}輪")
DECK = ("Deck", "牌庫")
DISCARDS = ("Discards", "棄牌堆")
EVENT = ("Event", "事件")
HAND = ("hand", "手牌")
TABLE = ("table", "裝備")
TOLD_TOGETHER = ("draw", "show", "see", "keep", "pay", "discard", "inherit", "collect", "remove")

# A key with "+" is for an event whose `other` is another seat.
_SENTENCES = {
    "draw": ("{seat} draws {card}.", "{seat}抽了{card}。"),
    "show": ("{seat} shows {card}.", "{seat}展示{card}。"),
    "see": ("{seat} looks at {card}.", "{seat}看了{card}。"),
    "keep": ("{seat} keeps {card}.", "{seat}留下{card}。"),
    "give": ("{seat} gives {other} {card}.", "{seat}把{card}發給{other}。"),
    "put_back": ("{seat} puts {card} back on the deck.", "{seat}把{card}放回牌庫頂。"),
    "salvage": ("{seat} takes {card} from the discards.", "{seat}從棄牌堆拿了{card}。"),
    "play": ("{seat} plays {card}.", "{seat}打出{card}。"),
    "play+": ("{seat} plays {card} on {other}.", "{seat}對{other}打出{card}。"),
    "use": ("{seat} uses {card}.", "{seat}發動{card}。"),
    "use+": ("{seat} uses {card} on {other}.", "{seat}對{other}發動{card}。"),
    "lay": ("{seat} lays {card}.", "{seat}裝備{card}。"),
    "lay+": ("{seat} lays {card} before {other}.", "{seat}把{card}放在{other}面前。"),
    "answer": ("{seat} answers with {card}.", "{seat}以{card}回應。"),
    "rescue": ("{seat} steps in for {other} with {card}.", "{seat}用{card}替{other}擋下攻擊。"),
    "pay": ("{seat} pays with {card}.", "{seat}棄掉{card}作為代價。"),
    "discard": ("{seat} discards {card}.", "{seat}棄掉{card}。"),
    "take": ("{seat} takes {card} from {owner} {zone}.", "{seat}從{owner}{zone}搶走{card}。"),
    "destroy": ("{seat} destroys {card} from {owner} {zone}.", "{seat}破壞{owner}{zone}：{card}。"),
    "inherit": ("{seat} inherits {card} from {other}.", "{seat}接收{other}留下的{card}。"),
    "collect": (
        "{seat} gets {card}, which {other} had to discard.",
        "{seat}得到{other}棄掉的{card}。",
    ),
    "check": ("{seat}'s check is {card}.", "{seat}的檢定結果是{card}。"),
    "empty_check": ("{seat} has no card to turn for his check.", "{seat}沒有牌可以檢定。"),
    "remove": (
        "With only two players alive, repairs leave the game: {card}.",
        "只剩兩位玩家存活，修理移出遊戲：{card}。",
    ),
    "nuke_holds": ("{seat}'s nuke does not go off, and stays.", "{seat}的核彈沒有爆炸，留在原處。"),
    "nuke_holds+": (
        "{seat}'s nuke does not go off, and is now with {other}.",
        "{seat}的核彈沒有爆炸，傳給{other}。",
    ),
    "nuke_explodes": ("{seat}'s nuke explodes.", "{seat}的核彈爆炸了。"),
    "role": ("{seat}'s role is {role}.", "{seat}的陣營：{role}。"),
    "death": ("{seat} dies. His role was {role}.", "{seat}陣亡，陣營是{role}。"),
    "death+": (
        "{seat} is killed by {other}. His role was {role}.",
        "{seat}被{other}擊殺，陣營是{role}。",
    ),
    "character": (
        "{seat} is {character}, with {amount} life.",
        "{seat}的角色是{character}，有{amount}格血量。",
    ),
    "ability": ("{seat} uses the ability of {character}.", "{seat}發動{character}的能力。"),
    "invoke": ("The event {name} applies to {seat}.", "事件{name}對{seat}生效。"),
    "aim": ("{seat} chooses {other}.", "{seat}選擇{other}。"),
    "copy": (
        "{seat} copies from {other} the ability of {character}.",
        "{seat}向{other}複製{character}的能力。",
    ),
    "offer": ("{seat} may become {character}.", "{seat}可以成為{character}。"),
    "become": (
        "{seat} becomes {character}, with {amount} life.",
        "{seat}成為{character}，有{amount}格血量。",
    ),
    "event": ("The event is {name}.", "這一輪的事件是{name}。"),
    "end": ("{outcome} {reason}", "{outcome}{reason}"),
    "round": ("Round {amount} begins.", "第{amount}輪開始。"),
    "turn": ("It is {seat}'s turn.", "輪到{seat}。"),
    "reshuffle": (
        "The discards are shuffled into a deck of {amount}.",
        "棄牌堆洗成{amount}張的新牌庫。",
    ),
    "dodge": ("{seat} dodges {owner} attack.", "{seat}迴避了{owner}攻擊。"),
    "hurt": ("{seat} loses {amount} life.", "{seat}失去{amount}格血量。"),
    "hurt+": ("{seat} loses {amount} life to {other}.", "{seat}因{other}失去{amount}格血量。"),
    "heal": ("{seat} regains {amount} life.", "{seat}回復{amount}格血量。"),
    "jailed": ("{seat} stays in jail for this turn.", "{seat}這回合被囚禁。"),
    "freed": ("{seat} breaks out of jail.", "{seat}逃脫成功。"),
    "bounty": ("{seat} earns the bounty.", "{seat}獲得擊殺連邦軍的獎勵。"),
    "penalty": (
        "{seat} has killed a Zeon, and must discard everything.",
        "{seat}誤殺吉翁殘黨，必須棄掉所有的牌。",
    ),
    "ghost_rises": ("{seat} returns as a ghost.", "{seat}化為亡靈回到場上。"),
    "ghost_leaves": ("{seat}'s ghost leaves.", "{seat}的亡靈離場。"),
    "say": ("{seat} says: {text}", "{seat}說：{text}"),
}
_NAMED = ("role", "character", "name")


def seat_name(seat: int, language: Language | Wording) -> str:
    return language.say(("player_{seat}", "玩家{seat}"), seat=seat)


def id_of(card: str) -> str:
    return card.partition(":")[0]


def face_of(card: str) -> str:
    """Empty for a bare id."""
    face = card.partition(":")[2]
    return face and SUITS[face[0]] + face[1:]


def card_name(card: str, language: Wording) -> str:
    return f"{language.name(id_of(card))} {face_of(card)}".rstrip()


def card_list(cards: Sequence[str | None], language: Wording) -> str:
    return language.join_cards([card and _bracketed(card, language) for card in cards])


def _bracketed(card: str, language: Wording) -> str:
    """Chinese has no spaces to set a name apart, so the post uses brackets."""
    return language.say(("{name}", "[{name}]"), name=card_name(card, language))


def sentence(event: Plain, cards: Sequence[str | None], language: Wording) -> str:
    say, kind = language.say, event["event"]
    words = {"card": card_list(cards, language)}
    words |= {key: language.name(event[key]) for key in _NAMED if event.get(key)}
    words.setdefault("role", say(("hidden", "未公開")))
    if "outcome" in event:
        words["outcome"] = say(OUTCOMES[event["outcome"]])
        words["reason"] = say(REASONS[event["outcome"]])
    if "amount" in event:
        words["amount"] = event["amount"]
    if "text" in event:
        words["text"] = quoted(event["text"])
    if "as" in event:
        words["card"] += say((" as {id}", "（當作{id}）"), id=card_name(event["as"], language))
    if "from" in event:
        words["zone"] = say({"hand": HAND, "table": TABLE}[event["from"]])
    if "seat" in event:
        words["seat"] = seat_name(event["seat"], language)
    if "other" in event:
        words |= _other(event, language)
        on_himself = event["other"] == event["seat"] and kind not in ("play", "use")
        kind += "+" * (f"{kind}+" in _SENTENCES and not on_himself)
    return say(_SENTENCES["empty_check" if kind == "check" and not cards[0] else kind], **words)


def _other(event: Plain, language: Wording) -> dict[str, str]:
    say = language.say
    if event["other"] == event["seat"]:
        return {"other": say(("himself", "自己")), "owner": say(("his own", "自己的"))}
    other = seat_name(event["other"], language)
    return {"other": other, "owner": say(("{other}'s", "{other}的"), other=other)}


def role_name(player: Plain, language: Wording) -> str:
    return language.say(ROLE_NAMES[player["role"]]) if player["role"] else "?"


def condition(seat: int, now: Recent, language: Wording) -> str:
    """Empty for the living."""
    if seat == now.ghost:
        return language.say(("ghost", "亡靈"))
    return language.say(("dead", "陣亡")) if seat in now.dead else ""


def borrowed_ability(player: Plain, language: Wording) -> str:
    """Empty if he has his own."""
    if "ability" not in player:
        return ""
    if player["ability"] == "none":
        return language.say(("no ability", "沒有能力"))
    name = language.name(player["ability"])
    return language.say(("as {name}", "複製{name}"), name=name)


def aim_line(now: Recent, language: Wording) -> str:
    if now.aim is None:
        return ""
    seat, card, targets = now.aim
    names = [seat_name(target, language) for target in targets]
    aimed_at = language.say(("everybody", "所有人")) if len(names) > 1 else "".join(names)
    who = seat_name(seat, language) + (aimed_at and f" → {aimed_at}")
    return language.say(("{who}: {card}", "{who}：{card}"), who=who, card=card_name(card, language))


def board(position: Plain, log: Sequence[Plain], language: Wording) -> str:
    now = recent(position, log, language)
    heads = (("seat", "座位"), ("role", "陣營"), ("character", "角色"), ("life", "血量"), HAND)
    rows = [["", *map(language.say, heads), language.say(TABLE)]]
    rows += [_row(position, seat, now, language) for seat in range(len(position["seats"]))]
    lines = [_piles(position, language), *columns(rows)]
    for seat, player in enumerate(position["seats"]):
        if any(player["hand"]):
            holds = {
                "seat": seat_name(seat, language),
                "cards": card_list(player["hand"], language),
            }
            lines.append(language.say(("{seat} holds {cards}.", "{seat}的手牌：{cards}"), **holds))
    if now.aim and now.aim.targets:
        lines.append(aim_line(now, language))
    if "winner" in position:
        lines += [language.say(words[position["winner"]]) for words in (OUTCOMES, REASONS)]
    return "\n".join(lines)


def _piles(position: Plain, language: Wording) -> str:
    say, discards = language.say, position["discard"]
    parts = [say(ROUND, number=position["round"]), f"{say(DECK)} {len(position['deck'])}"]
    if discards:
        parts.append(f"{say(DISCARDS)} {len(discards)} ({card_name(discards[-1], language)})")
    if position["event"]:
        parts.append(f"{say(EVENT)}: {language.name(position['event'])}")
    return " | ".join(parts)


def _row(position: Plain, seat: int, now: Recent, language: Wording) -> list[str]:
    player, say = position["seats"][seat], language.say
    ability = borrowed_ability(player, language)
    table = [
        card_name(card, language)
        + say((" (not ready)", "（預熱中）")) * (id_of(card) in player.get("charging", ()))
        for card in player["table"]
    ]
    return [
        "*" if seat == position["turn"] else "",
        seat_name(seat, language),
        role_name(player, language),
        language.name(player["character"]) + (ability and f" ({ability})"),
        condition(seat, now, language) or f"{player['life']}/{player['max_life']}",
        str(len(player["hand"])),
        language.join(table),
    ]
