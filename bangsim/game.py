"""GUNDAM 0083 BANG! as a `Game`."""

import dataclasses

from bangsim import _factory
from bangsim.actions import ACTION_NAMES
from bangsim.content.characters import Outcome, Role
from bangsim.observe import compact, observation, resample, view
from bangsim.options import Options
from bangsim.positions import dump, log, template
from bangsim.rules import deal, engine
from bangsim.state import State
from bangsim.tally import Tally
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
    num_actions=len(ACTION_NAMES),
    action_names=lambda options: list(ACTION_NAMES),
)
_V1 = dataclasses.replace(_V0, name="v1", observation=compact.Observation, observe=compact.observe)
GAME = Game(
    id=_factory.id,
    module=__name__,
    version=_factory.version,
    roles=Role.ids(),
    outcomes=Outcome.ids(),
    encodings=[_V0, _V1],
    options=Options,
    table=State,
    tally=Tally,
    deal=deal.deal,
    step=engine.step,
    view=view.view,
    resample=resample.resample,
    template=template.template,
    implied_options=template.implied_options,
    agent_names=lambda options: [f"player_{seat}" for seat in range(options.num_players)],
    position=dump.position,
    read_event=log.read_event,
    secret_keys=log.SECRET_KEYS,
    display_module="bangsim.display",
)
