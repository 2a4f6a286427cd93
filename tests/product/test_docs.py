"""Runs the examples of the README and of docs/: each page in order, in a folder of its own."""

import re
import shlex
import shutil

import pytest

from tests.support import ROOT, python, tablesim

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"(?:<!-- file: (\S+) -->\n)?^```(\w+)\n(.*?)^```", re.MULTILINE | re.DOTALL)
AS_A_USER = {"NUMBA_BOUNDSCHECK": "0", "TABLESIM_QUICK": "1", "OMP_NUM_THREADS": "1"}


def run_commands(text, folder):
    for line in text.replace("\\\n", " ").splitlines():
        if command := re.search(r"(?:^|\.venv/bin/)tablesim (.*)", line):
            words, _, file = command[1].partition(" > ")
            done = tablesim(*shlex.split(words, comments=True), cwd=folder, env=AS_A_USER, input="")
            assert done.returncode == 0, f"{line}\n{done.stderr}"
            if file:
                (folder / file).write_text(done.stdout, encoding="utf-8")


@pytest.mark.extras
@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_run(page, tmp_path):
    shutil.copytree(
        ROOT / "experiments",
        tmp_path / "experiments",
        ignore=lambda _, names: [n for n in names if not n.endswith(".toml")],
    )
    script = ""
    for name, language, text in BLOCK.findall(page.read_text(encoding="utf-8")):
        if name:
            (tmp_path / name).write_text(text, encoding="utf-8")
        elif language == "sh":
            run_commands(text, tmp_path)
        elif language == "python":
            script += text
    (tmp_path / "page.py").write_text(script, encoding="utf-8")
    done = python("page.py", cwd=tmp_path, env=AS_A_USER)
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def anchors(page):
    headings = re.findall(r"^#+ (.*)", BLOCK.sub("", page.read_text("utf-8")), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_headings(page):
    links = re.findall(r"\]\((?!https?:)([^)#]*)#([^)]+)\)", page.read_text(encoding="utf-8"))
    targets = [(page.parent / (file or page.name), anchor) for file, anchor in links]
    assert [(file.name, anchor) for file, anchor in targets if anchor not in anchors(file)] == []


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []


@pytest.mark.parametrize(
    "package",
    [
        "bangsim",
        "drakosim",
        "tablesim.agents",
        "tablesim.experiments",
        "tablesim.viewer",
        "tablesim.analysis",
    ],
)
def test_every_public_name_exists_and_is_listed(package):
    module = __import__(package, fromlist=["__all__"])
    (row,) = re.findall(
        rf"^\|[^|]*`{package}`[^|]*\|(.*)", (ROOT / "docs/api.md").read_text("utf-8"), re.MULTILINE
    )
    assert set(re.findall(r"`(\w+)`", row)) == set(module.__all__)
    assert all(hasattr(module, name) for name in module.__all__)
