import re

import pytest

import bangsim.events.kinds
import bangsim.positions.schema
import bangsim.rules.engine
import drakosim.events
import drakosim.state
from tools.doc_tables import DOCS, PAGES, page

BANG_KEYS = bangsim.positions.schema.Position, bangsim.positions.schema.SeatPosition


@pytest.mark.parametrize("name", PAGES)
def test_the_tables_in_the_docs_are_current(name):
    written = (DOCS / f"{name}.md").read_text("utf-8")
    assert written == page(name), "run: python -m tools.doc_tables"


@pytest.mark.parametrize(
    ("game", "heading", "ids"),
    [
        ("bang", "Positions", [key for model in BANG_KEYS for key in model.model_fields]),
        ("bang", "Observation", ["none", *(step.id for step in bangsim.rules.engine.QUESTIONS)]),
        ("bang", "The log", bangsim.events.kinds.EventKind.ids()),
        ("drako", "Observation", drakosim.state.Step.ids()),
        ("drako", "The log", drakosim.events.EventKind.ids() + drakosim.events.Ending.ids()),
    ],
)
def test_the_docs_name_every_key_question_and_event(game, heading, ids):
    section = (DOCS / f"{game}.md").read_text("utf-8").split(f"\n## {heading}\n")[1]
    assert set(ids) <= set(re.findall(r"`(\w+)`", section.split("\n## ")[0]))
