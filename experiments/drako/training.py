"""How Drako is trained: its methods, what PPO reads, and its random variants."""

from typing import Annotated, Any

import numpy as np

from drakosim.actions import Action
from drakosim.content.cards import Figure
from simcore.inputs.schema import whole
from tablesim.agents.drako.neural.network import MOST_EFFORT
from tablesim.agents.neural.checkpoint import Architecture
from tablesim.experiments.training.methods import (
    Method,
    SelfPlayKnobs,
    Share,
    Width,
    between,
    knob,
    ppo,
)
from tablesim.experiments.training.recipes import Layout, Recipe
from tablesim.experiments.training.variants import Changes, nudged, some_copies


class TdKnobs(SelfPlayKnobs):
    hidden: Annotated[int, whole(1, 512)] = knob(192, "units in the first layer")
    second: Width = knob(32, "units in the second layer")
    noise: Annotated[float, between(0, 10)] = knob(
        0.15, "to explore, up to this is added to the log-odds of each move"
    )
    blunders: Share = knob(0.02, "the share of actions that are chosen with ten times the noise")


class TacticalKnobs(TdKnobs):
    effort: Annotated[float, between(0, MOST_EFFORT)] = knob(
        1.0, "how much the finished agent looks ahead; 0 for never"
    )
    lookahead: Share = knob(
        0.8, "the share of training's moves that look ahead as that agent does, with no noise"
    )
    contests: Annotated[float, between(0, 1)] = knob(
        0.0, "the share of even positions whose best moves are each played out, to compare them"
    )


_WIDTHS = {"hidden": "dragon.first", "second": "dragon.second"}
METHODS = (
    Method(
        "td_v3",
        "tablesim.experiments.drako.td.tactical:TacticalTrainer",
        Architecture.TACTICAL_VALUE,
        TacticalKnobs,
        steps=100_000_000,
        defaults={
            "imitate": 3_000_000,
            "slowing": 10_000_000,
            "save_every": 64,
            "games": 1024,
            "minibatch": 2048,
            "hidden": 256,
        },
        widths=_WIDTHS,
        grows_from=Architecture.AFTERSTATE_VALUE,
        widens=True,
    ),
    Method(
        "td",
        "tablesim.experiments.drako.td.trainer:TdTrainer",
        Architecture.AFTERSTATE_VALUE,
        TdKnobs,
        steps=50_000_000,
        defaults={"imitate": 3_000_000, "slowing": 10_000_000, "save_every": 64},
        widths=_WIDTHS,
    ),
    ppo(
        steps=20_000_000,
        imitate=500_000,
        self_play=0.5,
        games=256,
        learning_rate=1.5e-3,
        entropy=0.04,
        code=16,
        critic_hidden=96,
        critic_code=8,
    ),
)


def recipe(layout: Layout) -> Recipe:
    hints = ["by_dragon", "dragon_line", "archer_line", "by_dwarves"]
    hints = [f"board.{name}" for name in (*hints, "to_dragon", "to_dwarves", "fire_from")]
    figures = ["board.dragon", *(f"dwarves[{dwarf}].hex" for dwarf in range(Figure.DRAGON))]
    by_card = [f"{side}.unplayed" for side in ("own", "other")] + ["other.hand"]
    return Recipe(
        table_columns=layout.only([n for n in layout.parts if n not in (*hints, *by_card)]),
        item_columns=np.stack([layout.parts[name] for name in (*figures, *hints)], axis=1),
        item_action=Action.HEX,
    )


def changes(options: Any, rng: np.random.Generator) -> Changes:
    for name in ("dragon_deck", "dwarf_deck") * 2:
        yield list(some_copies(name, getattr(options, name), rng))
    for name, least in (("dragon_life", 0), ("dwarf_life", 1)):
        for part, life in getattr(options, name).items():
            yield [(f"{name}.{part}", nudged(life, rng, least))]
    for name in ("hand_limit", "starting_hand", "opening_actions"):
        yield [(name, nudged(getattr(options, name), rng))]
    for name in ("fury", "crossbow_blocked", "free_setup", "mulligan"):
        yield [(name, not getattr(options, name))]
