"""All that depends on the processor or the operating system. Each has a way that works anywhere."""

import contextlib
import os
import platform
import re
import sys
from pathlib import Path
from typing import BinaryIO


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def processor_name() -> str:
    details = Path("/proc/cpuinfo")
    named = re.search(r"model name\s*: (.*)", details.read_text()) if details.exists() else None
    return named[1] if named else platform.processor() or platform.machine()


def thread_names() -> list[bytes]:
    """Of this process, a library's own included. Empty where the system does not list them."""
    names = []
    for path in Path("/proc/self/task").glob("*/comm"):
        with contextlib.suppress(OSError):  # it has just ended
            names.append(path.read_bytes())
    return names


def bit_instruction(features: str, name: str) -> str | None:
    """LLVM's name for `pdep` or `pext`, which scatter and gather bits, if a processor has them."""
    return f"llvm.x86.bmi.{name}.64" if "+bmi2" in features else None


def flock(file: BinaryIO, *, own: bool) -> bool:
    """False where there is no `flock`. Trying another's raises `BlockingIOError` if it is held."""
    if sys.platform == "win32":
        return False
    import fcntl

    try:
        fcntl.flock(file, fcntl.LOCK_EX if own else fcntl.LOCK_SH | fcntl.LOCK_NB)
    except BlockingIOError:
        raise
    except OSError:
        return False
    return True
