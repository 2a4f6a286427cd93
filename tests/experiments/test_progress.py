import sys

import pytest

from tablesim.experiments.progress import progress_bar


@pytest.mark.parametrize(("is_terminal", "updates"), [(True, 60), (False, 6)])
def test_a_file_gets_an_update_only_every_ten_seconds(monkeypatch, capsys, is_terminal, updates):
    clock = [0]
    monkeypatch.setattr("tqdm.std.time", lambda: clock[0])
    monkeypatch.setattr("tqdm.tqdm.monitor_interval", 0)  # its thread reads the real clock
    monkeypatch.setattr(sys.stderr, "isatty", lambda: is_terminal)
    with progress_bar(60, "games", True) as bar:
        for _ in range(60):
            clock[0] += 1
            bar.update()
    first, *between, last = capsys.readouterr().err.split("\r")[1:]
    assert ("0/60" in first, len(between), "60/60" in last) == (True, updates, True)
