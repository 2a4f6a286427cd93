"""A small language for rule tests, on top of the public env.

    game = table(seat(hand="bang"), seat("monsha", hand="missed")).do("bang @1")
    assert game.question == "1: missed pass"

An answer is an action's name without `card:`, and `@1` is seat 1 whoever decides. Seat 0 is the
Colony, with 5 life, and is in his play step; the others have 4 life, and nobody has an ability.
The game has only the cards that are named, with `FILLER` under the deck. A card without a face is
the king of clubs, which passes no check. So nothing hangs on the seed.
"""

from collections import Counter

import bangsim

ROLES = ("colony", "federation", "federation", "cima", "zeon", "federation", "zeon", "cima")
EVENTS = [
    *("solar_system", "dendrobium", "fierce_battle", "neue_ziel", "loyalty", "misfortune"),
    *("lunar_orbit", "lunar_city", "titans", "zeon_ghosts"),
]
RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]
FILLER = "gun_5"
_POSITION_KEYS = ("turn", "phase", "event", "events_left", "held", "bangs", "haro_used", "uses")


def _cards(names):
    return [
        name if ":" in name else f"{name}:{'DK' if name == 'colony_approach' else 'CK'}"
        for name in names.split()
    ]


def _ids(cards):
    return " ".join(card.partition(":")[0] for card in cards)


def seat(character="none", hand="", table="", **more):
    return {"character": character, "hand": _cards(hand), "table": _cards(table), **more}


EMPTY = seat()
DEAD = seat(life=0)


def table(*seats, players=5, deck="", discard="", filler=20, seed=0, **more):
    """`more` holds further keys of the position, and options."""
    seats = [*seats, *[EMPTY] * (players - len(seats))]
    position = {
        "seats": [{"role": role} | each for role, each in zip(ROLES, seats, strict=False)],
        "turn": 0,
        "phase": "play",
        "deck": _cards(deck) + _cards(FILLER) * filler,
        "discard": _cards(discard),
    } | {key: more.pop(key) for key in _POSITION_KEYS if key in more}
    held = [card for each in seats for card in each["hand"] + each["table"]]
    named = Counter(_ids(held + position["deck"] + position["discard"]).split())
    options = {"num_players": len(seats), "card_counts": dict.fromkeys(CARD_IDS, 0) | named}
    return start(position, seed, **options | more)


def turn_start(*seats, **more):
    return table(*seats, phase="start", **more)


def round_start(*seats, event=None, **more):
    """The last living seat has just ended his turn, and `event` is turned."""
    seats = [*seats, *[EMPTY] * (5 - len(seats))]
    last = max(index for index, each in enumerate(seats) if each.get("life") != 0)
    events_left = {event: 1} if event else {}
    more |= {"event": more.pop("after", None)}
    return table(*seats, turn=last, events_left=events_left, **more).do("pass")


def start(position=None, seed=0, **options):
    env = bangsim.env(**options)
    env.reset(seed=seed, options={"position": position})
    return Game(env)


class Game:
    def __init__(self, env):
        self.env = env

    def do(self, answers):
        for answer in answers.split():
            self.env.step(self._action(answer))
        return self

    def _action(self, answer):
        if answer.startswith("@"):
            return f"seat:{(int(answer[1:]) - self.decider) % len(self.env.possible_agents)}"
        return f"card:{answer}" if answer in CARD_IDS else answer

    def _answer(self, name):
        if name.startswith("seat:"):
            return f"@{(self.decider + int(name[5:])) % len(self.env.possible_agents)}"
        return name.removeprefix("card:")

    @property
    def decider(self):
        return self.env.possible_agents.index(self.env.agent_selection)

    @property
    def legal(self):
        mask = self.env.observe(self.env.agent_selection)["action_mask"]
        answers = [self._answer(self.env.action_names[number]) for number in mask.nonzero()[0]]
        return sorted(answers, key=lambda answer: (answer == "pass", answer))

    @property
    def question(self):
        """Who decides, and his answers in alphabetical order with `pass` last."""
        return f"{self.decider}: {' '.join(self.legal)}"

    def after(self, answers):
        return Game(self.env.clone()).do(answers)

    def targets(self, answers):
        """The seats at which a card can be aimed, also if there is no choice."""
        if answers.split()[0] not in self.legal:
            return []
        game = self.after(answers)
        if game.position.get("pending", {}).get("step") == "target":
            return [int(answer[1:]) for answer in game.legal]
        return [game.env.log()[len(self.env.log())]["other"]]

    @property
    def position(self):
        return self.env.position()

    @property
    def playing(self):
        """The seat that is in its play step with nothing under way, or else None."""
        now = self.position
        at_rest = now["phase"] == "play" and not {"pending", "winner"} & set(now)
        return now["turn"] if at_rest else None

    @property
    def lives(self):
        return [each["life"] for each in self.position["seats"]]

    @property
    def hand_sizes(self):
        return [len(each["hand"]) for each in self.position["seats"]]

    def hand(self, index):
        return _ids(sorted(self.position["seats"][index]["hand"]))

    def laid(self, index):
        return _ids(sorted(self.position["seats"][index]["table"]))

    @property
    def deck(self):
        """From the top, without the filler."""
        return _ids(card for card in self.position["deck"] if not card.startswith(FILLER))

    @property
    def discard(self):
        """From the oldest."""
        return _ids(self.position["discard"])

    @property
    def removed(self):
        return _ids(self.position.get("removed", []))

    @property
    def result(self):
        return self.env.winner, [int(agent[-1]) for agent in self.env.winners]

    def events(self, kind, seen_by=None):
        log = self.env.log(None if seen_by is None else f"player_{seen_by}")
        return [event for event in log if event["event"] == kind]

    def seats_of(self, kind):
        return [event["seat"] for event in self.events(kind)]

    def cards_of(self, kind, seen_by=None):
        return _ids(event["card"] or "?" for event in self.events(kind, seen_by))


CARD_IDS = [name[5:] for name in bangsim.env().action_names if name.startswith("card:")]
