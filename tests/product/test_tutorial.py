"""docs/designing.md quotes what its study says. `test_docs.py` runs the page's other examples."""

import re

import pytest

from tablesim.experiments import study
from tests.product.test_docs import BLOCK
from tests.support import ROOT


@pytest.mark.extras
def test_the_tutorial_reaches_the_verdict_that_it_quotes(tmp_path):
    page = (ROOT / "docs/designing.md").read_text("utf-8")
    [(name, text)] = [(name, text) for name, _, text in BLOCK.findall(page) if name]
    (tmp_path / name).write_text(text, encoding="utf-8")
    answer = study(tmp_path / name).answer
    verdict, ability = re.findall(r"^> (.*)", page, re.MULTILINE)
    assert answer[0].startswith(verdict)
    assert ability in answer[-1]
