"""Build the kernels, and compare their results and their speed with the CPU's.

python -m tools.gpu.compare                   every game; needs a GPU, CuPy and ptxas
python -m tools.gpu.compare drako leduc:v0    one game, and one agent or encoding of another
python -m tools.gpu.compare --host            no GPU: assemble the kernels, and run their IR here
"""

import argparse
import functools
import multiprocessing
import re
import time
import traceback
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from simcore.machine import available_cores, processor_name
from tablesim.games import GAMES
from tools.gpu.build import assemble, kernel_of
from tools.gpu.devices import Gpu, Host
from tools.gpu.workloads import SEED, names_for, workload_named

ARCH = "sm_90"  # without a GPU to ask
SIZE_ON_HOST = 100  # games or slots
_PATIENCE = 120  # seconds for one comparison


def build(name: str, arch: str, cubin: Path) -> str:
    workload = workload_named(name, 1)
    kernel = kernel_of(workload.work, workload.image.callees, arch)
    cubin.with_suffix(".ll").write_text(kernel, "utf-8")
    return assemble(kernel, arch, cubin)


def _rate(work: Callable[[], int]) -> float:
    began, done = time.perf_counter(), 0
    while (seconds := time.perf_counter() - began) < 1:
        done += work()
    return done / seconds


def compare(name: str, cubin: Path, on_host: bool) -> str:
    """The check of the results also warms both sides up."""
    workload = workload_named(name, SIZE_ON_HOST if on_host else None)
    device = (Host if on_host else Gpu)(cubin, workload.image)
    difference = next(workload.differences(device), None)
    line = f"DIFFERENT {difference}" if difference else f"same in {workload.threads:,} threads"
    if on_host:
        return line
    gpu, cpu = _rate(functools.partial(workload.on, device)), _rate(workload.on_cpu)
    return (
        f"{line}; {workload.unit} a second: GPU {gpu:,.0f}, CPU {cpu:,.0f}, ratio {gpu / cpu:.2f}"
    )


def _card() -> tuple[str, str]:
    import cupy

    card = cupy.cuda.runtime.getDeviceProperties(0)
    return card["name"].decode(), f"sm_{card['major']}{card['minor']}"


def main(wanted: Sequence[str], on_host: bool, folder: Path) -> bool:
    """Whether all were the same. One that fails does not stop the others."""
    names = [name for each in wanted for name in ([each] if ":" in each else names_for(each))]
    card, arch = ("No GPU", ARCH) if on_host else _card()
    print(f"{card}; {available_cores()} cores of {processor_name()}; seed {SEED}", flush=True)
    folder.mkdir(parents=True, exist_ok=True)
    cubins = {name: folder / (re.sub(r"\W", "_", name) + ".cubin") for name in names}
    context, same = multiprocessing.get_context("spawn"), 0
    with ProcessPoolExecutor(available_cores(), context) as builders:
        builds = {name: builders.submit(build, name, arch, cubins[name]) for name in names}
    for name in names:
        try:
            needs = builds[name].result()
            with context.Pool(1) as alone:  # after a fault, a process cannot use the GPU again
                line = alone.apply_async(compare, (name, cubins[name], on_host)).get(_PATIENCE)
            same += line.startswith("same")
            print(f"{name}: {line} ({needs})", flush=True)
        except Exception:
            print(f"{name}: FAILED\n{traceback.format_exc()}", flush=True)
    return same == len(names)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("names", nargs="*", default=list(GAMES), metavar="GAME[:AGENT|:ENCODING]")
    parser.add_argument("--host", action="store_true", help="check all that needs no GPU")
    parser.add_argument(
        "--out", type=Path, default=Path("build/gpu"), help="for IR, PTX and cubins"
    )
    given = parser.parse_args()
    raise SystemExit(not main(given.names, given.host, given.out))
