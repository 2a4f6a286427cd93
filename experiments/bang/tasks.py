"""BANG!'s tasks in the suite. A released one never changes."""

from tablesim.experiments.bench.tasks import Task

TASKS = {
    "bang-basic-random-v1": Task("bang_v0", {"ruleset": "basic"}, "random_v1"),
    "bang-basic-scripted-v1": Task("bang_v0", {"ruleset": "basic"}, "scripted_v1"),
    "bang-full-scripted-v1": Task("bang_v0", {"ruleset": "full"}, "scripted_v1"),
    **{
        f"bang-{ruleset}-{players}-neural-{version}": Task(
            "bang_v0", {"ruleset": ruleset, "num_players": players}, f"neural_{version}"
        )
        for version in ("v2", "v3")
        for ruleset in ("basic", "full")
        for players in (4, 5, 7)
    },
}
ROLE_TASKS = {
    "bang-roles-scripted-v2": Task("bang_v0", {"ruleset": "full"}, "scripted_v1", 1000),
    "bang-roles-neural-v2": Task("bang_v0", {"ruleset": "full"}, "neural_v2", 1000),
}
