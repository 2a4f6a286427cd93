import pytest

from tablesim.experiments.reports import page


@pytest.fixture
def no_charts(monkeypatch):
    """Drawing takes longer than a small study does."""
    monkeypatch.setattr(page, "svg", lambda *chart: "")
