"""A side's legal answers in words, with what each would do."""

from collections.abc import Iterator

from drakosim.actions import Action
from drakosim.content.board import HEXES, LINES, Direction, ray
from drakosim.content.cards import Figure, Part, Side, Symbol, id_of, symbols_on, value_on
from drakosim.content.names import FIGURE_NAMES, PART_NAMES
from drakosim.display.help import symbol_help
from drakosim.display.text import card_list, symbol_name, why_idle
from drakosim.options import Options
from drakosim.rules.combat import adjacent_dwarves, archer_can_shoot, dwarves_on, lines_of_fire
from drakosim.rules.moving import destinations
from drakosim.rules.symbols import usable_symbols
from drakosim.rules.turn import CARDS_A_DRAW
from drakosim.state import State, Step
from simcore.display.interface import Choice, Outcome
from simcore.display.language import Language, Words, life_lost
from simcore.native import bits, contains, count, members

_DIRECTIONS = {
    "n": ("Up", "上"),
    "ne": ("Up and right", "右上"),
    "se": ("Down and right", "右下"),
    "s": ("Down", "下"),
    "sw": ("Down and left", "左下"),
    "nw": ("Up and left", "左上"),
}
_WITHOUT = {
    Part.LEGS: ("move", "移動"),
    Part.FIRE: ("breathe fire", "噴火"),
    Part.WINGS: ("fly", "飛行"),
}
_LAST_CARD = (
    "It is the dwarves' last card, so the dragon wins if it lives.",
    "這是矮人的最後一張牌，火龍活下來就獲勝。",
)
_AT = ("at the {figure}", "目標是{figure}")


class Answers:
    """From the decider's view, and the one that he had when this move had not yet `begun`."""

    def __init__(self, options: Options, view: State, language: Language, begun: State) -> None:
        self.options, self.view, self.language, self.say = options, view, language, language.say
        self.now, self.side = view.pending, Side(view.core.decider)
        self.cards, self.begun = view.sides[self.side], begun

    def card(self, slot: int) -> str:
        return card_list([id_of(self.view.cards[slot])], self.language)

    def symbol(self, symbol: Symbol, value: int) -> str:
        return symbol_name(symbol.id, value, self.language)

    def figure(self, figure: int) -> str:
        return self.say(FIGURE_NAMES[Figure(figure).id]).lower()

    def choices(self) -> list[Choice]:
        groups = {
            Action.CARD: self._card,
            Action.DRAW: self._draw,
            Action.FURY: self._fury,
            Action.ESCAPE: self._escape,
            Action.USE: self._use,
            Action.DWARF: self._dwarf,
            Action.HEX: self._hex,
            Action.DIRECTION: self._direction,
            Action.WOUND: self._wound,
            Action.MULLIGAN: self._mulligan,
            Action.PASS: self._pass,
        }
        found = []
        for action in members(self.view.core.legal.words):
            first = max(each for each in groups if each <= action)
            found.append(groups[first](action - first)._replace(actions=(action,)))
        return found

    def refusals(self) -> Iterator[Choice]:
        why = ("Finish what you are asked first.", "請先回答現在的問題。")
        if self.now.step == Step.SHIELD:
            why = ("It has no shield.", "這張牌沒有盾牌。")
        for slot in bits(self.cards.kinds):
            if not contains(self.view.core.legal.words, Action.CARD + slot):
                text, spots = self._text(slot), self._spots(slot)
                yield Choice((), self.card(slot), "", Outcome(self.say(why)), text, spots)

    def _together(self, *sentences: str) -> str:
        return self.say((" ", "")).join(filter(None, sentences))

    def _choice(self, words: Words, outcome: Outcome, *spots: str, **values: object) -> Choice:
        """One whose name is also its phrase."""
        name = self.say(words, **values)
        return Choice((), name, name[0].lower() + name[1:], outcome, spots=spots)

    def _spots(self, slot: int) -> list[str]:
        return [f"{self.side.id}:card:{id_of(self.view.cards[slot])}"]

    def _help(self, symbol: Symbol, value: int) -> str:
        id = f"{self.side.id}_move" if symbol == Symbol.MOVE else symbol.id
        return symbol_help(id, value, self.options, self.language)

    def _text(self, slot: int) -> str:
        card = self.view.cards[slot]
        symbols = [Symbol(each) for each in bits(symbols_on(card)) if each != Symbol.NONE]
        return " / ".join(self._help(each, value_on(card, each)) for each in symbols)

    def _card(self, slot: int) -> Choice:
        say, name, spots = self.say, self.card(slot), self._spots(slot)
        is_last = self.side == Side.DWARVES and self.cards.left == 1
        if self.now.step == Step.DISCARD:
            lost = Outcome(say(("You lose it, without its effect.", "你失去這張牌，不發揮效果。")))
            choice = self._choice(("Discard {card}", "棄掉{card}"), lost, *spots, card=name)
            return choice._replace(
                text=say(("It reads: {}", "牌面說明：{}")).format(self._text(slot))
            )
        if self.now.step == Step.SHIELD:
            stops = say(("It stops the attack.", "擋下這次攻擊。"))
            outcome = Outcome(self._together(stops, say(_LAST_CARD) * is_last), is_last)
            return self._choice(("Shield with {card}", "用{card}擋下"), outcome, *spots, card=name)
        choice = self._play(slot)
        words = self._together(choice.outcome.words, say(_LAST_CARD) * is_last)
        return choice._replace(outcome=choice.outcome._replace(words=words))

    def _play(self, slot: int) -> Choice:
        """Nobody is asked for an only symbol, so the card's choice tells what that does."""
        say, card, name = self.say, self.view.cards[slot], self.card(slot)
        usable = bits(symbols_on(card) & usable_symbols(self.view, self.side))
        choice = self._choice(
            ("Play {card}", "打出{card}"), Outcome(), *self._spots(slot), card=name
        )
        if not usable:
            why = why_idle(id_of(card), self._hindrances(), self.language)
            outcome = Outcome(say(("It has no effect: {why}.", "沒有效果：{why}。"), why=why), True)
            phrase = say(("pass by discarding {card}", "棄掉{card}來跳過行動"), card=name)
            return choice._replace(phrase=phrase, outcome=outcome)
        if len(usable) > 1:
            return choice._replace(text=self._text(slot))
        use = self._using(Symbol(usable[0]), slot)
        return choice._replace(
            phrase=say((", ", "，")).join(filter(None, (choice.phrase, use.phrase))),
            outcome=use.outcome,
            text=use.text,
        )

    def _hindrances(self) -> list[str]:
        view = self.view
        dead = [Figure(each).id for each, life in enumerate(view.dwarf_life) if not life]
        lost = [part.id for part in Part if not view.dragon_life[part]]
        return dead + lost + ["netted"] * view.netted

    def _use(self, symbol: int) -> Choice:
        return self._using(Symbol(symbol), self.now.card)

    def _using(self, symbol: Symbol, slot: int) -> Choice:
        view, say, value = self.view, self.say, value_on(self.view.cards[slot], symbol)
        name, outcome = self.symbol(symbol, value), Outcome()
        phrases = [say(("using {name}", "發動{name}"), name=name)] * (
            "+" in id_of(view.cards[slot])
        )
        match symbol:
            case Symbol.BITE if count(victims := adjacent_dwarves(view)) == 1:
                phrases.append(say(_AT, figure=self._figures(victims)))
                outcome = self._attack_on(victims, value)
            case Symbol.FIRE if count(lines_of_fire(view)) == 1:
                victims = dwarves_on(view, LINES[view.dragon])
                phrases.append(say(_AT, figure=self._figures(victims)))
                outcome = self._attack_on(victims, value)
            case Symbol.AXE | Symbol.CROSSBOW | Symbol.TWO_AXE:
                twice = symbol == Symbol.TWO_AXE and count(adjacent_dwarves(view)) > 1
                outcome = self._attack_on(1 << Figure.DRAGON, value * (1 + twice))
            case Symbol.MOVE | Symbol.TWO_MOVE:
                movers = [Figure.DRAGON] if self.side == Side.DRAGON else bits(view.dwarves)
                if all(count(destinations(view, each, symbol, value)) == 1 for each in movers):
                    words = ("It has no effect: there is no way to go.", "沒有效果：無路可走。")
                    outcome = Outcome(say(words), True)
        return Choice((), name, say((", ", "，")).join(phrases), outcome, self._help(symbol, value))

    def _figures(self, figures: int) -> str:
        return self.say((" and the ", "和")).join(map(self.figure, bits(figures)))

    def _loss(self, figure: int, damage: int) -> str:
        life = self.view.dragon_total if figure == Figure.DRAGON else self.view.dwarf_life[figure]
        loss = life_lost(min(damage, life), life, self.language)
        return self.say(
            ("the {who} loses {loss}", "{who}失去{loss}"), who=self.figure(figure), loss=loss
        )

    def _attack_on(self, victims: int, damage: int) -> Outcome:
        losses = self.say(("; ", "；")).join(self._loss(each, damage) for each in bits(victims))
        return Outcome(self.say(("Unless shielded, {}.", "若沒有盾牌，{}。")).format(losses))

    def _own_loss(self, figure: int, damage: int) -> str:
        loss = self._loss(figure, damage)
        return loss[0].upper() + loss[1:] + self.say((".", "。"))

    def _draw(self, _: int) -> Choice:
        drawn = min(CARDS_A_DRAW, self.cards.deck_size)
        over = max(0, self.cards.hand_size + drawn - self.view.rules.hand_limit)
        words = ("Your deck then has {left}.", "牌庫會剩{left}張。")
        if over:
            words = ("Your hand is then too large: you discard {n}.", "手牌會超過上限，要棄{n}張。")
        outcome = Outcome(self.say(words, left=self.cards.deck_size - drawn, n=over))
        name = (
            ("Draw two cards", "抽兩張牌") if drawn > 1 else ("Draw the last card", "抽最後一張牌")
        )
        return self._choice(name, outcome, f"{self.side.id}:draw")

    def _fury(self, _: int) -> Choice:
        gain = self.say(("This turn gets one more action.", "這回合多一個行動點。"))
        outcome = Outcome(self._together(gain, self._own_loss(Figure.BERSERKER, 1)), True)
        return self._choice(("Use the fury", "狂化"), outcome, "fury")

    def _escape(self, _: int) -> Choice:
        words = (
            "It takes both actions. The dragon is free again.",
            "用掉兩個行動點，火龍恢復自由。",
        )
        return self._choice(("Escape from the net", "掙脫網子"), Outcome(self.say(words)), "escape")

    def _dwarf(self, dwarf: int) -> Choice:
        say, id = self.say, Figure(dwarf).id
        name, spots = say(FIGURE_NAMES[id]), [_hex_spot(self.view.hexes[dwarf]), f"life:{id}"]
        if self.now.step == Step.VICTIM:
            phrase, outcome = (
                say(_AT, figure=name.lower()),
                self._attack_on(1 << dwarf, self.now.value),
            )
            return Choice((), name, phrase, outcome, spots=spots)
        ways = count(destinations(self.view, dwarf, self.now.symbol, self.now.value)) - 1
        if ways:
            words = (
                "Next you choose his hex, up to {n} away.",
                "接著選他要去的格子，最多{n}格遠。",
            )
            return Choice((), name, text=say(words, n=self.now.value), spots=spots)
        outcome = Outcome(say(("He is hemmed in, and stays.", "他無路可走，留在原地。")), True)
        return Choice(
            (), name, say(("leaving the {}", "{}不動")).format(name.lower()), outcome, spots=spots
        )

    def _hex(self, place: int) -> Choice:
        say, figure, after = self.say, self.now.figure, self.view.copy()
        stays, after.hexes[figure] = self.view.hexes[figure] == place, place
        words, phrase = ("To {hex}", "到 {hex}"), ("moving the {who} to {hex}", "{who}移到 {hex}")
        if self.now.step == Step.SETUP:
            phrase = ("place the {who} on {hex}", "把{who}放在 {hex}")
        elif stays:
            words = ("Stay on {hex}", "留在 {hex}")
            phrase = ("leaving the {who} on {hex}", "{who}留在 {hex}")
        is_idle = stays and self._moves_no_other()
        idle = say(("The card then has no effect.", "這張牌就沒有效果。")) * is_idle
        values = {"hex": "{},{}".format(*HEXES[place]), "who": self.figure(figure)}
        outcome = Outcome(self._together(idle, self._threats(after)), is_idle)
        return Choice(
            (), say(words, **values), say(phrase, **values), outcome, spots=[_hex_spot(place)]
        )

    def _moves_no_other(self) -> bool:
        """Whether the figure that is asked for is the only one that this card could still move."""
        view, now, begun = self.view, self.now, self.begun
        if now.symbol != Symbol.TWO_MOVE:
            return True
        if now.movers != view.dwarves:  # he is the second
            return begun.pending.step == Step.ACTION and bytes(begun.hexes) == bytes(view.hexes)
        others = bits(now.movers & ~(1 << now.figure))
        return all(count(destinations(view, each, now.symbol, now.value)) == 1 for each in others)

    def _threats(self, after: State) -> str:
        """Who could attack whom, with the figures standing so."""
        say, adjacent = self.say, adjacent_dwarves(after)
        in_line = dwarves_on(after, LINES[after.dragon]) & ~adjacent
        words = ("No dwarf is then next to the dragon.", "之後火龍的鄰格沒有矮人。")
        if adjacent:
            words = ("The dragon is then next to the {who}.", "之後火龍與{who}相鄰。")
        told = [say(words, who=self._figures(adjacent))]
        if in_line and after.dragon_life[Part.FIRE]:
            told.append(
                say(("Fire can reach the {}.", "噴火打得到{}。")).format(self._figures(in_line))
            )
        if archer_can_shoot(after):
            told.append(say(("The archer can shoot.", "弓箭手可以射擊。")))
        return self._together(*told)

    def _direction(self, direction: int) -> Choice:
        line = ray(self.view.dragon, direction)
        victims, name = dwarves_on(self.view, line), self.say(_DIRECTIONS[Direction(direction).id])
        phrase, outcome = (
            self.say(_AT, figure=self._figures(victims)),
            self._attack_on(victims, self.now.value),
        )
        return Choice((), name, phrase, outcome, spots=[*map(_hex_spot, bits(line))])

    def _wound(self, part: int) -> Choice:
        say, id, left = self.say, Part(part).id, self.view.dragon_life[part] - 1
        words = (
            "That leaves {n} life there. At 0 the dragon cannot {act}.",
            "這個部位剩{n}點血量，歸零後火龍就不能{act}。",
        )
        if not left:
            words = ("The dragon can no longer {act}.", "火龍從此不能{act}。")
        name, outcome = (
            say(PART_NAMES[id]),
            Outcome(say(words, n=left, act=say(_WITHOUT[Part(part)]))),
        )
        phrase = say(("wound the {part}", "傷害{part}"), part=name.lower())
        return Choice((), name, phrase, outcome, spots=[f"life:{id}"])

    def _mulligan(self, _: int) -> Choice:
        words = ("This one is shuffled back into your deck.", "現在的手牌洗回牌庫。")
        return self._choice(("Draw a new hand", "重抽手牌"), Outcome(self.say(words)))

    def _pass(self, _: int) -> Choice:
        if self.now.step == Step.MULLIGAN:
            outcome = Outcome(self.say(("You begin with these cards.", "用這些牌開始遊戲。")))
            return self._choice(("Keep this hand", "保留手牌"), outcome)
        outcome = Outcome(self._own_loss(self.now.figure, self.now.value), True)
        return self._choice(("Take the hit", "承受攻擊"), outcome)


def _hex_spot(place: int) -> str:
    return "hex:{},{}".format(*HEXES[place])
