"""Every notebook runs, at the small size that TABLESIM_QUICK asks for."""

import json

import pytest

from tests.support import ROOT

notebooks = pytest.mark.parametrize(
    "path", sorted((ROOT / "notebooks").glob("*.ipynb")), ids=lambda path: path.stem
)


@notebooks
def test_a_notebook_is_stored_without_outputs(path):
    assert not any(cell.get("outputs") for cell in json.loads(path.read_text("utf-8"))["cells"])


@pytest.mark.extras
@notebooks
def test_a_notebook_runs(path, tmp_path, monkeypatch):
    import nbclient
    import nbformat

    monkeypatch.setenv("TABLESIM_QUICK", "1")
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    notebook = nbformat.read(path, as_version=4)
    nbformat.validate(notebook)
    nbclient.execute(notebook, cwd=tmp_path, timeout=600)
    assert any(cell.get("outputs") for cell in notebook.cells)
