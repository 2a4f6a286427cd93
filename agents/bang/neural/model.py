"""BANG!'s two networks as an evaluator: the prior, the beliefs and the value."""

from bangsim.actions import Action
from bangsim.game import GAME
from bangsim.state import State, Step
from simcore.native import (
    NOBODY,
    U8,
    Address,
    Bool,
    Entry,
    Record,
    address_of,
    bits,
    call,
    members,
    rarely,
    room,
    rule,
    scratch,
)
from simcore.state import Legal
from simcore.streams import Stream
from tablesim.agents.bang.neural.decisions import is_about_faces
from tablesim.agents.bang.neural.describing import describe_decision, describe_turn
from tablesim.agents.bang.neural.features import CHOICE, SEAT, TABLE
from tablesim.agents.bang.neural.idle import list_sensible
from tablesim.agents.bang.neural.kill_moves import (
    is_plain_detail,
    may_backfire,
    may_win,
    victims_of,
)
from tablesim.agents.bang.neural.kills import Engine, ask_script, find_kill, is_fatal
from tablesim.agents.bang.neural.network import (
    ROLE_ODDS,
    Description,
    SeatNetwork,
    Verdict,
    judge_roles,
    network_of,
    score_choices,
)
from tablesim.agents.bang.neural.new_rows import (
    is_about_a_row,
    may_use_a_new_row,
    script_would_not_pass,
)
from tablesim.agents.bang.neural.tactics import PLAIN_INPUTS
from tablesim.agents.bang.neural.turns import winning_ending
from tablesim.agents.bang.script import SCRIPT
from tablesim.agents.bang.script.evidence import Evidence, survey
from tablesim.agents.bang.script.guessing import deal_by_odds
from tablesim.agents.bang.script.odds import enough_to_draw
from tablesim.agents.neural.checkpoint import Architecture, Checkpoint, Loader
from tablesim.agents.neural.evaluator import WIN, Scores, best_action
from tablesim.agents.neural.layers import exp

NETWORKS = ("policy", "value")
INPUTS = {
    Architecture.SEAT_POLICY: PLAIN_INPUTS,
    Architecture.TACTICAL_POLICY: {
        "table": TABLE.names,
        "seat": SEAT.names,
        "choice": CHOICE.names,
    },
}
INPUT_NAMES = {
    architecture: {f"{name}.{layer}": layers[layer] for name in NETWORKS for layer in layers}
    for architecture, layers in INPUTS.items()
}
OUTPUT_NAMES = {
    "policy.score": ["an action's logit"],
    "policy.roles": list(ROLE_ODDS),
    "value.score": ["an ending's logit"],
}

_LAST_ROUND = 40
_CERTAIN = 1e6  # a score that no temperature overrules
_KILL_LEAD = 4.0  # over the network's favourite
_SUREST = 15.0  # log-odds


class BangModel(Record):
    policy: SeatNetwork
    value: SeatNetwork
    is_tactical: Bool
    engine: Engine
    # These entry points are called by address, so that each is compiled once.
    describe_decision: Address
    describe_turn: Address
    score_choices: Address
    judge_roles: Address
    find_kill: Address
    is_fatal: Address
    strangers: U8  # the seats that another agent plays; only a trainer knows of any


def model_of(checkpoint: Checkpoint) -> BangModel:
    architecture = checkpoint.about.architecture
    loader = Loader(checkpoint.arranged(INPUT_NAMES[architecture], OUTPUT_NAMES))
    sizes = {layer: len(names) for layer, names in INPUTS[architecture].items()}
    weights = SCRIPT.weights(**SCRIPT.defaults)
    model = BangModel(
        policy=network_of(loader, "policy", sizes),
        value=network_of(loader, "value", sizes),
        is_tactical=architecture == Architecture.TACTICAL_POLICY,
        engine=Engine(
            GAME.step.address, GAME.resample.address, SCRIPT.act.address, address_of(weights)
        ),
        describe_decision=describe_decision.address,
        describe_turn=describe_turn.address,
        score_choices=score_choices.address,
        judge_roles=judge_roles.address,
    )
    if model.is_tactical:
        model.find_kill, model.is_fatal = find_kill.address, is_fatal.address
    return loader.owned_by(model, weights)


@rule
def advice_for(view: State, model: BangModel) -> int:
    return ask_script(model.engine, view)


@rule
def is_left_to_script(view: State, model: BangModel) -> bool:
    """What the network cannot read; and the script sees to it that every game ends."""
    is_unread = is_about_faces(view) or (is_about_a_row(view) and not model.is_tactical)
    might_loop = view.pending.now.step == Step.PLAY and not enough_to_draw(view)
    return is_unread or might_loop or view.round > _LAST_ROUND


@rule
def _leave_ability_to_script(view: State, model: BangModel, scores: Scores) -> None:
    """It is used when the script would, or in place of ending a play step with it unused."""
    is_advised = advice_for(view, model) == Action.ABILITY
    scores.of[Action.ABILITY] = _CERTAIN if is_advised else -_CERTAIN
    if not is_advised and script_would_not_pass(
        view, model.engine.script, model.engine.script_weights
    ):
        scores.of[Action.ABILITY], scores.of[Action.PASS] = scores.of[Action.PASS], -_CERTAIN


@rule
def score_actions(view: State, model: BangModel, description: Description, scores: Scores) -> None:
    """By the network alone. With only one sensible action, the description has no choice."""
    verdict, sensible = scratch(Verdict), scratch(Legal)
    sensible.words, description.num_choices = view.core.legal.words, 0
    if model.is_tactical:
        list_sensible(view, sensible)
        for action in members(view.core.legal.words):
            scores.of[action] = -_CERTAIN
        scores.of[sensible.first] = 0
    if sensible.size > 1 or not model.is_tactical:
        weights, advice = model.engine.script_weights, advice_for(view, model)
        call(
            model.describe_decision, view, weights, sensible, advice, model.is_tactical, description
        )
        call(model.score_choices, model.policy, description, verdict)
    for index in range(description.num_choices):
        scores.of[description.choices[index].meaning] = verdict.scores[index]


@rule
def _shun_losses(view: State, model: BangModel, scores: Scores) -> None:
    """Until the favourite does not surely lose at once, or no other action is left."""
    for _ in range(view.core.legal.size - 1):
        best = best_action(scores, view.core.legal)
        if not (may_backfire(view, best) and call(model.is_fatal, view, model.engine, best)):
            return
        scores.of[best] = -2 * _CERTAIN


@rule
def look_ahead(view: State, model: BangModel, scores: Scores) -> None:
    """A likely win in this turn comes before the favourite, and a sure loss after all else."""
    if not model.is_tactical:
        return
    _shun_losses(view, model, scores)
    if rarely(may_win(view, victims_of(view))):
        favourite = best_action(scores, view.core.legal)
        kill = call(model.find_kill, view, model.engine, scores, favourite)
        scores.of[kill] = scores.of[favourite] + _KILL_LEAD * (kill != favourite)


@Entry
def prior(view: State, model: BangModel, scores: Scores) -> None:
    if is_left_to_script(view, model):
        advice = advice_for(view, model)
        for action in members(view.core.legal.words):
            scores.of[action] = _CERTAIN * (action == advice)
    else:
        score_actions(view, model, room(Description), scores)
        if rarely(view.rules.num_rows) and not model.is_tactical and may_use_a_new_row(view):
            _leave_ability_to_script(view, model, scores)
    if not is_plain_detail(view):
        look_ahead(view, model, scores)


@Entry
def value(table: State, seat: int, model: BangModel) -> int:
    description, verdict = room(Description), scratch(Verdict)
    call(model.describe_turn, table, model.strangers, model.is_tactical, description)
    call(model.score_choices, model.value, description, verdict)
    total = own = 0.0
    for index in range(description.num_choices):
        odds = exp(verdict.scores[index] - verdict.scores[0])
        total += odds
        own += odds * (description.choices[index].meaning == winning_ending(table, seat))
    return int(WIN * own / total)


@rule
def weigh_roles(view: State, model: BangModel, evidence: Evidence) -> None:
    """The odds of a whole deal of roles are the product of its seats'."""
    description, verdict = room(Description), scratch(Verdict)
    survey(view, evidence)
    call(
        model.describe_decision,
        view,
        model.engine.script_weights,
        scratch(Legal),
        NOBODY,
        model.is_tactical,
        description,
    )
    call(model.judge_roles, model.policy, description, verdict)
    for seat in bits(evidence.hidden):
        first = seat * model.policy.roles.outputs
        evidence.federation_odds[seat] = exp(max(-_SUREST, min(verdict.roles[first], _SUREST)))
        evidence.cima_odds[seat] = exp(max(-_SUREST, min(verdict.roles[first + 1], _SUREST)))


@Entry
def guess_roles(view: State, model: BangModel, stream: Stream) -> None:
    evidence = scratch(Evidence)
    weigh_roles(view, model, evidence)
    deal_by_odds(view, evidence, stream)
