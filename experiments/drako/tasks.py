"""Drako's tasks in the suite. A released one never changes."""

from tablesim.experiments.bench.tasks import Task

TASKS = {
    "drako-random-v1": Task("drako_v0", {}, "random_v1"),
    "drako-scripted-v1": Task("drako_v0", {}, "scripted_v1"),
    "drako-neural-v2": Task("drako_v0", {}, "neural_v2"),
    "drako-neural-v3": Task("drako_v0", {}, "neural_v3"),
}
