"""Count a BANG! agent's foolish moves, in games against itself. Run from a checkout:

    python -m tools.audit_bang neural_v2 --games 1000

The games have 4 to 8 players, under both rule sets. A turn is also a puzzle if some fixed line of
answers wins it in nearly every state that fits the player's view. This search shares no code with
the agents'. A network's chances are compared with the outcomes, as each turn begins.
"""

import itertools
from collections import Counter
from collections.abc import Iterator
from typing import Annotated

import typer
from tqdm import trange

from bangsim.actions import Action
from bangsim.content.ability_types import Number
from bangsim.content.cards import CARD_SPECS, Effect
from bangsim.content.characters import Character, Role
from bangsim.game import GAME
from bangsim.rows import change_of
from bangsim.rules.distance import gun_range
from bangsim.state import State, Step
from simcore.native import has, members
from simcore.play.match import Match
from simcore.state import is_legal
from tablesim.agents import make_agent
from tablesim.agents.bang.neural import model
from tablesim.agents.base import Agent
from tablesim.agents.neural.agent import NeuralAgent
from tablesim.agents.neural.evaluator import WIN
from tools.calibration import binned
from tools.strength import SIZES

NODES, LINES, WORLDS = 600, 5, 50
SELF_SHOT = "attacks itself, and draws no card by it"
WORSE_GUN = "replaces its gun by one of shorter range, and draws no card by it"
IDLE_HEAL = "plays a card that heals nobody, and draws no card by it"
SUICIDE = "gives an answer that surely loses at once, where another does not"
KINDS = (SELF_SHOT, WORSE_GUN, IDLE_HEAL, SUICIDE)
CERTAIN, LIKELY = "turns with a certain win", "turns with a win in 9 states of 10"
MISSED = {CERTAIN: "certain wins let go", LIKELY: "such likely wins let go"}
EFFECTS = {spec.id: spec.row.effect for spec in CARD_SPECS}
_DEFENDING = (Step.DODGE, Step.RESCUE, Step.DUEL, Step.APPROACH, Step.DYING)
Line = tuple[int, ...]


def after(table: State, action: int) -> State:
    """At the decider's next choice. All defend with whatever they have, but he rescues nobody."""
    table, player = table.copy(), table.core.decider
    table.log = 0
    GAME.step(table, action)
    while not table.core.over and (
        table.core.decider != player or table.pending.now.step in _DEFENDING
    ):
        if table.turn != player and table.pending.now.step not in _DEFENDING:
            break
        rescues = table.pending.now.step == Step.RESCUE and table.core.decider == player
        GAME.step(table, Action.PASS if rescues else table.core.legal.first)
    return table


def worlds_of(view: State) -> Iterator[State]:
    for key in range(WORLDS):
        world = State()
        GAME.resample(view, key, world)
        yield world


def has_lost(table: State, player: int) -> bool:
    return bool(table.core.over and table.core.winners and not has(table.core.winners, player))


def is_suicide(match: Match, action: int) -> bool:
    player = match.decider
    if not has_lost(after(match.table, action), player):
        return False
    worlds = list(worlds_of(match.view(player)))
    loses = {
        each: all(has_lost(after(world, each), player) for world in worlds) for each in match.legal
    }
    return loses[action] and not all(loses.values())


def winning_lines(start: State) -> Iterator[Line]:
    """Those within this turn, shortest first, that draw no card."""
    player, queue, seen = start.turn, [(start, Line())], set()
    for table, line in itertools.islice(queue, NODES):
        for action in members(table.core.legal.words):
            if action == Action.PASS and table.pending.now.step == Step.PLAY:
                continue
            later = after(table, action)
            if later.core.over:
                yield from [(*line, action)] * has(later.core.winners, player)
            elif later.core.decider == later.turn == player and _is_on_the_way(start, later):
                key = bytes(later.seats), bytes(later.pending.now), bytes(later.pending.move)
                queue += [(later, (*line, action))] * (key not in seen)
                seen.add(key)


def _is_on_the_way(start: State, table: State) -> bool:
    own, before = table.seats[start.turn], start.seats[start.turn]
    return own.hand.size <= before.hand.size and own.life <= before.life


def wins_by(line: Line, table: State) -> bool:
    player = table.turn
    for action in line:
        if table.core.over or table.core.decider != player:
            break
        if is_legal(table.core.legal, action):
            table = after(table, action)
    return has(table.core.winners, player)


def puzzle_in(match: Match) -> str | None:
    table = match.table
    foes = [table.colony] if match.role(table.turn) == "federation" else _foes_of(table)
    own = table.seats[table.turn]
    if sum(table.seats[seat].life for seat in foes) > min(own.hand.size + own.ready.bit_count(), 5):
        return None
    best = 0
    for line in itertools.islice(winning_lines(table), LINES):
        best = max(best, sum(wins_by(line, world) for world in worlds_of(match.view(table.turn))))
        if best == WORLDS:
            return CERTAIN
    return LIKELY if best >= 0.9 * WORLDS else None


def _foes_of(table: State) -> list[int]:
    friends = () if table.core.roles[table.turn] == Role.CIMA else (Role.COLONY, Role.ZEON)
    others = (seat for seat in range(table.core.seats) if seat != table.turn)
    return [seat for seat in others if table.core.roles[seat] not in friends]


def follies_of(before: State, table: State, events: list[dict[str, object]]) -> Iterator[str]:
    """Of one move of the play step, by the tables around it and its events."""
    player, first = before.turn, events[0]
    own = [event["event"] for event in events if event.get("seat") == player]
    if first["event"] not in ("play", "use", "lay") or "draw" in own:
        return
    effect = EFFECTS[str(first["card"]).partition(":")[0]]
    draws_later = change_of(before, player, Number.DRAW_PER_WOUND) > 0 and "death" not in own
    is_at_himself = first["event"] != "lay" and first.get("other") == player
    if effect == Effect.ATTACK and is_at_himself and not draws_later:
        yield SELF_SHOT
    if effect == Effect.GUN and gun_range(table, player) < gun_range(before, player):
        yield from [WORSE_GUN] * (before.seats[player].named != Character.LOCKON)
    is_idle = all(event["event"] != "heal" for event in events) and first["event"] != "lay"
    if effect in (Effect.HEAL, Effect.HEAL_ALL) and is_idle:
        yield from [IDLE_HEAL] * (not before.holders[Character.SETSUNA] & before.alive)


def audit(match: Match, agent: Agent, forecasts: list[tuple[float, bool]]) -> Counter[str]:
    """Play a game to its end."""
    found, chances, table = Counter[str](), [], match.table
    judge = agent.evaluator(match.setup) if isinstance(agent, NeuralAgent) else None
    turn, puzzle, moves, looked_at = None, None, [], 0
    while not match.over:
        if table.turn != turn:
            found.update([MISSED[puzzle]] if puzzle else [])
            turn, puzzle, looked_at = table.turn, None, 0
            if judge and judge.value:
                chances.append((model.value(table, turn, judge.model) / WIN, turn))
        action, hand = agent.decide(match), table.seats[turn].hand.size
        if table.pending.now.step == Step.PLAY:
            moves.append((table.copy(), match.num_events, action))
            if not puzzle and hand > looked_at and (puzzle := puzzle_in(match)):
                found[puzzle] += 1
            looked_at = hand
        found[SUICIDE] += is_suicide(match, action)
        match.step(action)
    found.update([MISSED[puzzle]] if puzzle and turn not in match.winners else [])
    log = match.log()
    for (before, first, action), (later, last, _) in itertools.pairwise(
        [*moves, (table, len(log), 0)]
    ):
        if action < Action.ABILITY and first < last:  # or else he is asked which copy
            found.update(follies_of(before, later, log[first:last]))
    forecasts += [(chance, seat in match.winners) for chance, seat in chances]
    return found


def main(agent: str, games: Annotated[int, typer.Option(min=1)] = 1000, seed: int = 28) -> None:
    player, found = make_agent(agent), Counter[str]()
    forecasts: list[tuple[float, bool]] = []
    for number in trange(games, leave=False, disable=None):
        found += audit(Match(SIZES[number % len(SIZES)], seed, number), player, forecasts)
    for kind in KINDS:
        print(f"{100 * found[kind] / games:6.2f} times in 100 games it {kind}")
    for kind in itertools.chain(*MISSED.items()):
        print(f"{found[kind]:6} {kind}")
    for given, won, positions in binned(forecasts):
        print(f"given {given:6.1%}, won {won.estimate:6.1%} of {positions:,} positions")


if __name__ == "__main__":
    typer.run(main)
