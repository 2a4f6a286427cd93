"""A process that was forked after Polars had started its threads waits for them for ever."""

import os
import sys

from simcore.inputs.errors import InputError
from simcore.machine import thread_names

_threads = {"run": False, "are lost": False}


def check_not_forked() -> None:
    if _threads["are lost"]:
        raise InputError(
            "this process was forked after Polars had started its threads, and would hang; "
            "start it with multiprocessing.get_context('spawn')"
        )


def _look_for_threads() -> None:
    """Importing Polars does not start them, but not every system lists a process's threads."""
    if "polars" in sys.modules:
        names = thread_names()
        workers = (b"polars-0", b"async-executor", b"tokio")
        _threads["run"] |= not names or any(name.startswith(workers) for name in names)


if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_look_for_threads,
        after_in_child=lambda: _threads.update({"are lost": _threads["run"]}),
    )
