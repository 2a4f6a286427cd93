"""Sharing a first run's compiling with a second process, which leaves its part in the cache."""

import os
import subprocess
import sys

from simcore.machine import available_cores
from simcore.native.compiling import Entry
from simcore.native.waiting import rules_of

_HELPER = "import pkgutil, sys\nfor name in sys.argv[1:]: pkgutil.resolve_name(name).address"


def compile_all(first: Entry, *others: Entry) -> None:
    """Fill the cache, if it lacks even `first`. What is left out is compiled on first use."""
    if not first.is_missing or available_cores() < 2:
        return
    missing = [first, *(entry for entry in dict.fromkeys(others) if entry.is_missing)]
    *rest, largest = sorted(missing, key=lambda entry: len(rules_of(entry.function)))
    names = [f"{entry.function.__module__}:{entry.function.__name__}" for entry in rest]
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
