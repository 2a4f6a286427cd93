"""Drako as a `Game`."""

import dataclasses

from drakosim import _factory, actions
from drakosim.content.cards import Side
from drakosim.observe import compact, observation, view
from drakosim.options import Options
from drakosim.positions import dump, template
from drakosim.rules import engine, opening
from drakosim.state import State, Tally
from simcore.encoding import V0, Encoding
from simcore.game import Game

_V0 = Encoding(
    name=V0,
    observation=observation.Observation,
    full_state=observation.FullState,
    observe=observation.observe,
    observe_all=observation.observe_all,
    event_names=observation.EVENT_NAMES,
    show_event=observation.show_event,
    num_actions=actions.NUM_ACTIONS,
    action_names=lambda options: actions.action_names(options.slots),
)
_V1 = dataclasses.replace(_V0, name="v1", observation=compact.Observation, observe=compact.observe)
GAME = Game(
    id=_factory.id,
    module=__name__,
    version=_factory.version,
    roles=Side.ids(),
    outcomes=Side.ids(),
    encodings=[_V0, _V1],
    options=Options,
    table=State,
    tally=Tally,
    deal=opening.deal,
    step=engine.step,
    view=view.view,
    resample=view.resample,
    template=template.template,
    implied_options=lambda position: {},
    agent_names=lambda options: [f"{side}_0" for side in Side.ids()],
    position=dump.position,
    read_event=dump.read_event,
    secret_keys=dump.SECRET_KEYS,
    display_module="drakosim.display",
)
