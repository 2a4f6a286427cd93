import io
import sys
from types import SimpleNamespace

import pytest

from tablesim.cli.main import main
from tests.tablesim.browser import DESKTOP, Browser, chromium_driver


@pytest.fixture
def cli(monkeypatch, capsys, tmp_path):
    """The command, run in this process in an empty folder. `typed` is its standard input."""
    monkeypatch.chdir(tmp_path)

    def run(*args, typed=b""):
        data = typed.encode() if isinstance(typed, str) else typed
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data), encoding="utf-8"))
        monkeypatch.setattr(sys, "argv", ["tablesim", *map(str, args)])
        with pytest.raises(SystemExit) as stop:
            main()
        out, err = capsys.readouterr()
        return SimpleNamespace(status=stop.value.code, out=out, err=err)

    return run


@pytest.fixture(scope="module")
def driver():
    with chromium_driver() as driver:
        yield driver


@pytest.fixture
def browser(driver, tmp_path):
    browser = Browser(driver, tmp_path)
    browser.resize(DESKTOP)
    yield browser
    driver.get("about:blank")
    assert driver.get_log("browser") == []  # no error, and nothing that the page's policy refused
