"""How BANG! is trained: its methods, what PPO reads, and its random variants."""

from typing import Annotated, Any

import numpy as np

from bangsim.actions import Action
from bangsim.content.cards import Card
from bangsim.content.faces import RANK_NAMES
from simcore.inputs.schema import whole
from simcore.state import MAX_SEATS
from tablesim.agents.neural.checkpoint import Architecture
from tablesim.experiments.training.methods import (
    CodeWidth,
    Count,
    Method,
    SelfPlayKnobs,
    Share,
    Width,
    between,
    knob,
    ppo,
)
from tablesim.experiments.training.recipes import Columns, Layout, Recipe
from tablesim.experiments.training.variants import Changes, nudged, some_copies


class PolicyIterationKnobs(SelfPlayKnobs):
    entropy: Share = knob(0.002, "the weight of the entropy bonus, in chance of winning")
    hidden: Width = knob(128, "units in each of the two layers that read the whole table")
    code: CodeWidth = knob(64, "units that encode a seat or an action")
    company: Share = knob(
        0.2,
        "in a game against the opponent, the chance that each further seat is the learner's too",
    )
    trials: Annotated[float, between(0.01, 1000)] = knob(
        3.0,
        "about how many actions are tried out at a decision; the policy's favourites come first",
    )
    horizon: Annotated[int, whole(1, 64)] = knob(1, "turns that begin before a playout stops")
    beliefs: Share = knob(0.01, "the weight of guessing the hidden roles, in the policy's loss")


class TacticalKnobs(PolicyIterationKnobs):
    designs: Share = knob(0.0, "the share of games with randomly drawn abilities, cards and events")
    judged: Annotated[float, between(0.01, 1)] = knob(
        0.5, "the share of decisions at which actions are tried out"
    )
    active: Count = knob(
        1000, "a soft limit on how many of the policy's units are active; fewer play faster"
    )


_DEFAULTS = {
    "imitate": 1_000_000,
    "self_play": 0.6,
    "td_lambda": 0.8,
    "slowing": 2_000_000,
    "save_every": 64,
}
_WIDTHS = {"hidden": "policy.mix", "code": "policy.seat"}
METHODS = (
    Method(
        "policy_iteration_v3",
        "tablesim.experiments.bang.policy_iteration.tactical:TacticalTrainer",
        Architecture.TACTICAL_POLICY,
        TacticalKnobs,
        steps=5_000_000,
        defaults=_DEFAULTS,
        widths=_WIDTHS,
        grows_from=Architecture.SEAT_POLICY,
    ),
    Method(
        "policy_iteration",
        "tablesim.experiments.bang.policy_iteration.trainer:PolicyIterationTrainer",
        Architecture.SEAT_POLICY,
        PolicyIterationKnobs,
        steps=5_000_000,
        defaults=_DEFAULTS,
        widths=_WIDTHS,
    ),
    ppo(steps=30_000_000, imitate=2_500_000, self_play=0.02),
)


def _seat(layout: Layout, seat: int) -> Columns:
    """What means the same for any seat. The counts by victim do not, but for the observer's."""
    prefix, long = f"seats[{seat}].", ("hand", "harmed", "helped")
    names = [name.removeprefix(prefix) for name in layout.parts if name.startswith(prefix)]
    hand, harmed, helped = (layout.parts[prefix + name] for name in long)
    rest = layout.only([name for name in names if name not in long], prefix)
    return np.concatenate(
        [rest, hand[[Card.BANG, Card.MISSED, Card.REPAIR]], harmed[:1], helped[:1]]
    )


def recipe(layout: Layout) -> Recipe:
    own = ["life", "lost", "hand_size", "turn", "role", "character", "table", "hand"]
    rare = ["copy_of", "character", "hearts", "diamonds", "nukes"]
    unread = ["seats", "options", "deck_top", "discard", "copied", "events_left"]
    middle = layout.all_but(*unread, *(f"decision.{name}" for name in rare))
    return Recipe(
        table_columns=np.concatenate([layout.only(own, "seats[0]."), middle]),
        item_columns=np.stack([_seat(layout, seat) for seat in range(MAX_SEATS)]),
        item_action=Action.SEAT,
    )


def changes(options: Any, rng: np.random.Generator) -> Changes:
    deck = {options.catalog.cards[title].id: copies for title, copies in options.deck.items()}
    for _ in range(3):
        yield list(some_copies("card_counts", deck, rng))
    for _ in range(2):
        yield [
            (
                f"character_life.{each.id}",
                nudged(options.character_life.get(each.id, each.life), rng, 1),
            )
            for each in (options.catalog.characters[number] for number in options.pool)
            if rng.random() < 0.25
        ]
    for name in ("colony_bonus", "bounty", "nuke_damage"):
        yield [(name, nudged(getattr(options, name), rng))]
    for name in ("shuffle_faces", "all_jails", "point_blank_is_gun", "self_attack"):
        yield [(name, not getattr(options, name))]
    for name in ("advanced_cards", "guest_characters", "events"):
        yield [(name, options.ruleset != "full")]
    yield [("nuke_ranks", list(RANK_NAMES[: nudged(len(options.nuke_ranks), rng)]))]
    yield [("faces", "even")]
    yield [("reveal_roles", str(rng.choice(["team", "all"])))]
