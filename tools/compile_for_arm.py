"""Compile every entry point for aarch64, on any machine. Nothing is run.

python -m tools.compile_for_arm
"""

import importlib
import os
import pkgutil
import re
import tempfile
from collections.abc import Iterator

# Numba reads these once. Code from a cache has no IR, and a generic processor adds no instructions.
_CACHE = tempfile.TemporaryDirectory()
os.environ |= {"NUMBA_CACHE_DIR": _CACHE.name, "NUMBA_CPU_NAME": "generic"}

from llvmlite import binding  # noqa: E402

from simcore.native import Entry  # noqa: E402
from tablesim.games import GAMES  # noqa: E402

TRIPLES = ("aarch64-unknown-linux-gnu", "arm64-apple-macosx12.0")
_OF_THE_HOST = re.compile(r'^target .*|"(target-cpu|target-features|tune-cpu)"="[^"]*"', re.M)


def entry_points() -> Iterator[Entry]:
    for package in map(importlib.import_module, ("simcore", *GAMES.values(), "tablesim")):
        for found in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            if not found.name.endswith("__main__"):
                named = vars(importlib.import_module(found.name)).values()
                yield from (each for each in named if isinstance(each, Entry))


def machine_code(code: str, triple: str) -> bytes:
    """Of a module of LLVM IR that was made for this machine."""
    if found := re.search(r"llvm\.x86[\w.]*", code):  # LLVM would abort
        raise SystemExit(f"{found[0]} exists only on x86")
    machine = binding.Target.from_triple(triple).create_target_machine(reloc="pic")
    module = binding.parse_assembly(_OF_THE_HOST.sub("", code))
    module.triple, module.data_layout = triple, str(machine.target_data)
    module.verify()
    return machine.emit_object(module)


if __name__ == "__main__":
    binding.initialize_all_targets()
    binding.initialize_all_asmprinters()
    entries = list(dict.fromkeys(entry_points()))
    for entry in entries:
        code = entry._compiled.library.get_llvm_str()
        sizes = [len(machine_code(code, triple)) for triple in TRIPLES]
        print(f"{entry.function.__module__}.{entry.function.__name__}: {max(sizes):,} bytes")
    print(f"Compiled {len(entries)} entry points for {' and '.join(TRIPLES)}.")
