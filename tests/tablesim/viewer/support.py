"""Short games whose every card is known, and ways to look into a page or a picture."""

import json
import random
import re

import bangsim
import drakosim
from bangsim.actions import ACTION_NAMES
from simcore.display.drawing.shapes import Group, Text

HOSTILE = "</script><img src=x onerror=\"document.title='taken'\"><!--{{ 7 * 7 }}\x1b[2J\x9b\u202e"
SHOOT = ("card:bang", "seat:1")


def bang_position(*hands, **keys):
    """Seat 0, the Colony, is to play."""
    roles = ("colony", "federation", "cima", "federation")
    seats = [
        {"role": role, "character": "none", "hand": list(hand)}
        for role, hand in zip(roles, [*hands, (), (), (), ()], strict=False)
    ]
    return {"seats": seats, "turn": 0, "phase": "play"} | keys


def played(package, position, *actions, **keywords):
    size = {"num_players": len(position["seats"])} if "seats" in position else {}
    env = package.env(**size, **keywords)
    env.reset(seed=0, options={"position": position})
    for action in actions:
        env.step(action)
    return env


def skirmish(**keywords):
    """Seat 0 shoots at seat 1, who dodges; he lays Cover, and seat 1 begins his turn."""
    hands = ["bang:S5", "cover:H2", "duel:C3"], ["missed:H7", "jail:D4"], ["hangar:C9"]
    position = bang_position(*hands, deck=["rob:SK", "repair:DQ"])
    return played(bangsim, position, *SHOOT, "card:missed", "card:cover", "pass", **keywords)


def hit(could_dodge, **keywords):
    """Seat 1 is hit. Whether he could have dodged is his secret."""
    position = bang_position(["bang:S5"], ["missed:H7" if could_dodge else "duel:H7"])
    return played(bangsim, position, *SHOOT, *["pass"] * could_dodge, **keywords)


def drako_position(dwarves_hand=("axe1",), **dragon):
    return {
        "dragon": {"hex": [0, 0], "hand": ["bite3", "fly"], "deck": ["fire1"]} | dragon,
        "dwarves": {"berserker": {"hex": [1, 0]}, "hand": list(dwarves_hand), "deck": ["net"]},
        "turn": "dragon",
        "actions": 2,
    }


def bitten(could_shield, **keywords):
    position = drako_position(["shield" if could_shield else "axe1"])
    return played(drakosim, position, "card:bite3", *["pass"] * could_shield, **keywords)


def last_chance(*hidden_hands):
    """Seat 0 wins by shooting seat 1, unless that one dodges. Else seat 1 may well kill him."""
    position = bang_position(["bang:S5"], *hidden_hands)
    for seat, life in zip(position["seats"], (1, 1, 0, 0), strict=True):
        seat["life"] = life
    return position


def missed_win(*hidden_hands):
    return played(bangsim, last_chance(*hidden_hands), "card:bang", "seat:0")


def out_of_range(*hand):
    """Nobody is within the range of seat 0, who holds a BANG!."""
    position = bang_position(["bang:S5", *hand])
    position["seats"][1]["table"], position["seats"][3]["table"] = ["terrain"], ["terrain"]
    return position


def keiths_nuke():
    """Seat 3 is to play, with a BANG!. Then seat 0 checks his nuke, and turns two BANG! cards."""
    position = bang_position(["missed:H7"], [], [], ["bang:C9"], turn=3)
    position["seats"][0] |= {"character": "keith", "life": 4, "table": ["nuke:HK"]}
    return position | {"deck": ["bang:S3", "bang:H9"]}


def shooter(observation, mask):
    """It shoots the next seat whenever it can."""
    return next((name for name in SHOOT if mask[ACTION_NAMES.index(name)]), "pass")


def random_moments(env, seed):
    """The match at each decision of a random game, and at its end."""
    env.reset(seed=seed)
    choices = random.Random(seed)
    while not env.match.over:
        yield env.match
        env.step(choices.choice(env.match.legal))
    yield env.match


def edited(env, path, **changes):
    """Save a replay with some keys changed. A function is given the old value."""
    env.save_replay(path)
    data = json.loads(path.read_text(encoding="utf-8"))
    data |= {key: new(data[key]) if callable(new) else new for key, new in changes.items()}
    path.write_text(json.dumps(data), encoding="utf-8")
    return path


def data_of(html):
    return json.loads(re.search(r'type="application/json">(.*?)</script>', html, re.S)[1])


def flattened(shapes, x=0, y=0):
    """Each plain shape, with how far its groups move it."""
    for shape in shapes:
        if isinstance(shape, Group):
            yield from flattened(shape.shapes, x + shape.x, y + shape.y)
        else:
            yield shape, x, y


def texts_of(picture):
    return [shape.text for shape, _, _ in flattened(picture.shapes) if isinstance(shape, Text)]
