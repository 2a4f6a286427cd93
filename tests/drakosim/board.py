"""A small language for rule tests, on top of the public env.

    game = board("dwarves", archer=(0, 2), dwarves="crossbow1").do("crossbow1")
    assert game.dragon["armour"] == 3

An answer is an action's name, without the prefix where that is `card:`, `dwarf:` or `hex:`.
Figures that are not placed stand where they start. Each deck is one `shield` unless it is named.
"""

import drakosim

DWARVES = ("berserker", "archer", "hunter")
DEAD = {"life": 0}
_SHORT = ("card:", "dwarf:", "hex:")


def board(turn, dragon="", dwarves="", *, dragon_pile="shield", dwarf_pile="shield", **more):
    """`dragon` and `dwarves` are the hands. A figure is a hex, or a dict as in a position."""
    figures = {name: more.pop(name) for name in DWARVES if name in more}
    position = {
        "dragon": {"hand": dragon.split(), "deck": dragon_pile.split()}
        | {key: more.pop(key) for key in ("hex", "life", "netted") if key in more},
        "dwarves": {"hand": dwarves.split(), "deck": dwarf_pile.split()}
        | {name: at if isinstance(at, dict) else {"hex": at} for name, at in figures.items()},
        "turn": turn,
        "actions": more.pop("actions", 2),
    }
    return start(position, **more)


def start(position=None, seed=0, **options):
    env = drakosim.env(**options)
    env.reset(seed=seed, options={"position": position})
    return Game(env)


def _short(name):
    return name.partition(":")[2] if name.startswith(_SHORT) else name


class Game:
    def __init__(self, env):
        self.env = env

    def do(self, answers):
        actions = {_short(name): name for name in self.env.action_names}
        for answer in answers.split():
            self.env.step(actions[answer])
        return self

    def after(self, answers):
        return Game(self.env.clone()).do(answers)

    @property
    def legal(self):
        mask = self.env.observe(self.env.agent_selection)["action_mask"]
        return sorted(_short(self.env.action_names[number]) for number in mask.nonzero()[0])

    @property
    def question(self):
        """Who decides, and the answers in alphabetical order."""
        return f"{self.env.agent_selection[:-2]}: {' '.join(self.legal)}"

    @property
    def position(self):
        return self.env.position()

    @property
    def turn(self):
        """Whose turn it is and the actions left, or None in the middle of an action."""
        now = self.position
        return None if "pending" in now else (now["turn"], now["actions"])

    @property
    def dragon(self):
        return self.position["dragon"]["life"]

    @property
    def lives(self):
        return [self.position["dwarves"][name]["life"] for name in DWARVES]

    @property
    def netted(self):
        return self.position["dragon"]["netted"]

    @property
    def result(self):
        return self.env.winner and (self.env.winner, self.events("end")[0]["how"])

    def hex(self, figure):
        now = self.position
        place = (now[figure] if figure == "dragon" else now["dwarves"][figure])["hex"]
        return place and tuple(place)

    def hand(self, side):
        return " ".join(sorted(self.position[side]["hand"]))

    def events(self, kind, seen_by=None):
        log = self.env.log(seen_by and f"{seen_by}_0")
        return [event for event in log if event["event"] == kind]
