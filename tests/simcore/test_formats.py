"""Each reader is shown a made-up later format, and must bring the released sample up to it."""

import pytest

from simcore.inputs import formats
from simcore.inputs.errors import InputError
from simcore.inputs.formats import Format
from simcore.play import replay
from tablesim.experiments import load_run
from tablesim.experiments.studies import plan
from tests.support import SAMPLES

CHAIN = Format("steps", [lambda steps: [*steps, "to 2"], lambda steps: [*steps, "to 3"]])


@pytest.mark.parametrize(("version", "steps"), [(1, ["to 2", "to 3"]), (2, ["to 3"]), (3, [])])
def test_the_later_migrations_run_in_order(version, steps):
    assert CHAIN.upgraded([], version, "the file") == steps


@pytest.mark.parametrize("version", [0, 4, "1", 1.0, True, None])
def test_other_versions_are_refused(version):
    with pytest.raises(InputError, match="the file has format version") as refusal:
        CHAIN.upgraded([], version, "the file")
    assert ("upgrade" in str(refusal.value)) == (version == 4)
    assert ("a whole number" in str(refusal.value)) == (type(version) is not int)


@pytest.mark.parametrize(
    ("format", "read"),
    [
        (formats.REPLAY, lambda: replay.Replay.load(SAMPLES / "bang-replay.json").seed),
        (formats.RUN, lambda: load_run(SAMPLES / "run_v1").manifest["seed"]),
        (formats.STUDY, lambda: load_run(SAMPLES / "study_v1").manifest["seed"]),
        (formats.ARENA, lambda: load_run(SAMPLES / "arena_v1").manifest["seed"]),
        (
            formats.EXPLOIT,
            lambda: load_run(SAMPLES / "exploit_v1").manifest["seed"],
        ),
        (formats.STUDY_FILE, lambda: plan.read_plan(SAMPLES / "study-v1.toml").seed),
    ],
    ids=["replay", "run", "study folder", "arena", "exploit", "study file"],
)
def test_every_reader_migrates(monkeypatch, format, read):
    later = [*format.migrations, lambda contents: contents | {"seed": 4321}]
    monkeypatch.setitem(vars(format), "migrations", later)
    assert read() == 4321
