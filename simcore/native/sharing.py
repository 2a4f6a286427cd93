"""Sharing a first run's compiling with a second process, which leaves its part in the cache."""

import os
import subprocess
import sys

from simcore.native.compiling import Entry

_HELPER = "import pkgutil, sys\nfor name in sys.argv[1:]: pkgutil.resolve_name(name).address"


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def compile_all(largest: Entry, *others: Entry) -> None:
    """Fill the cache, if that is quicker with help. What is left out is compiled on first use."""
    if not largest.is_missing or available_cores() < 2:
        return
    functions = [entry.function for entry in others if entry.is_missing]
    names = [f"{function.__module__}:{function.__name__}" for function in functions]
    if not names:
        return
    helper = subprocess.Popen(
        [sys.executable, "-P", "-c", _HELPER, *names],
        env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, sys.path))},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    try:
        largest.address  # noqa: B018
        helper.wait()
    finally:
        helper.kill()
        helper.wait()
