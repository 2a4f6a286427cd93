"""GUNDAM 0083 BANG! as a `Game`."""

from bangsim import log, observation, position, resample, template, view
from bangsim.actions import ACTION_NAMES
from bangsim.cast import Outcome, Role
from bangsim.facts import Fact
from bangsim.options import Options
from bangsim.rules import deal, engine
from bangsim.state import State
from bangsim.tally import Tally
from simcore.game import Game

GAME = Game(
    id="bang",
    module=__name__,
    version=0,
    observation_version=0,
    roles=Role.ids(),
    outcomes=Outcome.ids(),
    event_names=Fact.ids(),
    num_actions=len(ACTION_NAMES),
    options=Options,
    table=State,
    tally=Tally,
    observation=observation.Observation,
    full_state=observation.FullState,
    deal=deal.deal,
    step=engine.step,
    view=view.view,
    observe=observation.observe,
    observe_all=observation.observe_all,
    resample=resample.resample,
    template=template.template,
    implied_options=template.implied_options,
    agent_names=lambda options: [f"player_{seat}" for seat in range(options.num_players)],
    action_names=lambda options: list(ACTION_NAMES),
    position=position.position,
    read_event=log.read_event,
    secret_keys=log.SECRET_KEYS,
    display_module="bangsim.display",
)
