"""Drako as a `Game`."""

from drakosim import actions, observation, position, template, view
from drakosim.cards import Side
from drakosim.history import Fact
from drakosim.options import Options
from drakosim.rules import engine, opening
from drakosim.state import State, Tally
from simcore.game import Game

GAME = Game(
    id="drako",
    module=__name__,
    version=0,
    observation_version=0,
    roles=Side.ids(),
    outcomes=Side.ids(),
    event_names=Fact.ids(),
    num_actions=actions.NUM_ACTIONS,
    options=Options,
    table=State,
    tally=Tally,
    observation=observation.Observation,
    full_state=observation.FullState,
    deal=opening.deal,
    step=engine.step,
    view=view.view,
    observe=observation.observe,
    observe_all=observation.observe_all,
    resample=view.resample,
    template=template.template,
    implied_options=lambda position: {},
    agent_names=lambda options: [f"{side}_0" for side in Side.ids()],
    action_names=lambda options: actions.action_names(options.slots),
    position=position.position,
    read_event=position.read_event,
    secret_keys=position.SECRET_KEYS,
    display_module="drakosim.display",
)
