"""GUNDAM 0083 BANG! as a `Game`."""

from bangsim.actions import ACTION_NAMES
from bangsim.content.characters import Outcome, Role
from bangsim.events.kinds import EventKind
from bangsim.observe import observation, resample, view
from bangsim.options import Options
from bangsim.plain import dump, log, template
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
    num_actions=len(ACTION_NAMES),
    action_names=lambda options: list(ACTION_NAMES),
)
GAME = Game(
    id="bang",
    module=__name__,
    version=0,
    roles=Role.ids(),
    outcomes=Outcome.ids(),
    event_names=EventKind.ids(),
    encodings=[_V0],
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
