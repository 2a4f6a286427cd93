"""Show that the rule tests bite: break one rule at a time in a copy, and see a test fail.

    python -m tools.mutate [WORD ...]

With words, it tries only the mutations in `mutations.toml` whose name has one of them.
The exit status is 1 if any goes unnoticed.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import tomllib
from importlib.util import cache_from_source
from pathlib import Path
from typing import NamedTuple

import pytest

ROOT = Path(__file__).parent.parent
_FOLDERS = ("simcore", "bangsim", "drakosim", "agents", "experiments", "tablesim", "tests")
# These play thousands of games, and nothing is compiled here.
_TOO_SLOW = ("test_designs.py", "test_abilities.py")
_PATIENCE = 600  # seconds; a broken rule may make a game endless


class Mutation(NamedTuple):
    name: str
    game: str
    topic: str  # the test file to run first, which only saves time
    file: str
    old: str
    new: str


def mutations() -> list[Mutation]:
    games = tomllib.loads(Path(__file__).with_name("mutations.toml").read_text("utf-8"))
    return [
        Mutation(name, game, topic, f"{game}sim/{file}", old, new)
        for game, topics in games.items()
        for topic, rows in topics.items()
        for name, (file, old, new) in rows.items()
    ]


def mutated(source: str, mutation: Mutation) -> str:
    if source.count(mutation.old) != 1:
        raise ValueError(f"{mutation.name}: {mutation.file} must have {mutation.old!r} just once")
    return source.replace(mutation.old, mutation.new)


def _tests_pass(copy: Path, game: str, topic: str) -> bool:
    files = sorted((copy / "tests" / f"{game}sim").rglob("test_*.py"))
    first = [file for file in files if file.stem == f"test_{topic}"]
    others = [file for file in files if file not in first and file.name not in _TOO_SLOW]
    return all(_pytest_passes(copy, part) for part in (first, others) if part)


def _pytest_passes(copy: Path, files: list[Path]) -> bool:
    command = [sys.executable, "-m", "pytest", "-xq", "--tb=no", *map(str, files)]
    variables = os.environ | {"NUMBA_DISABLE_JIT": "1", "PYTHONPATH": str(copy)}
    try:
        run = subprocess.run(
            command, cwd=copy, env=variables, capture_output=True, text=True, timeout=_PATIENCE
        )
    except subprocess.TimeoutExpired:
        return False
    if run.returncode not in (pytest.ExitCode.OK, pytest.ExitCode.TESTS_FAILED):
        raise SystemExit(f"the tests could not be run:\n{run.stdout}{run.stderr}")
    return run.returncode == pytest.ExitCode.OK


def _write(path: Path, source: str) -> None:
    path.write_text(source, "utf-8")
    Path(cache_from_source(str(path))).unlink(missing_ok=True)  # Python may miss a quick edit


def _is_noticed(copy: Path, mutation: Mutation) -> bool:
    path = copy / mutation.file
    source = path.read_text("utf-8")
    _write(path, mutated(source, mutation))
    try:
        return not _tests_pass(copy, mutation.game, mutation.topic)
    finally:
        _write(path, source)


def main(words: list[str]) -> int:
    chosen = [m for m in mutations() if not words or any(word in m.name for word in words)]
    if not chosen:
        raise SystemExit(f"no mutation's name has any of: {', '.join(words)}")
    unnoticed = 0
    with tempfile.TemporaryDirectory() as folder:
        copy, caches = Path(folder), shutil.ignore_patterns("__pycache__")
        for name in _FOLDERS:
            shutil.copytree(ROOT / name, copy / name, symlinks=True, ignore=caches)
        shutil.copy(ROOT / "pyproject.toml", copy)
        if not all(_tests_pass(copy, game, "") for game in {m.game for m in chosen}):
            raise SystemExit("the rule tests fail with no rule broken")
        for mutation in chosen:
            noticed = _is_noticed(copy, mutation)
            unnoticed += not noticed
            print(f"{'noticed' if noticed else 'UNNOTICED':9} {mutation.name}", flush=True)
    print(f"{unnoticed} of {len(chosen)} went unnoticed")
    return int(unnoticed > 0)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
