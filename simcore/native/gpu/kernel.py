"""`Kernel`: a function that each thread of a GPU runs once."""

import functools
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba.core import cgutils, types

from simcore.native import waiting
from simcore.native.cache import remembered
from simcore.native.compiling import Entry
from simcore.native.gpu import building, driver
from simcore.native.primitives import primitive


class Kernel:
    """`function(record, thread)`, written as an `Entry` is. Compiled on first use, and cached."""

    def __init__(self, function: Callable[..., None]) -> None:
        self.entry = Entry(function)
        self._loaded: dict[object, Any] = {}

    def linked_to(self, callees: building.Callees) -> Any:
        """CuPy's function, for the current card."""
        card = driver.cupy().cuda.Device()
        given = card.id, frozenset((name, *entries) for name, entries in callees.items())
        if given not in self._loaded:
            self._loaded[given] = driver.loaded(self._cubin(callees, card.compute_capability))
        return self._loaded[given]

    def _cubin(self, callees: building.Callees, capability: str) -> bytes:
        reached = building.reached_by(self.entry, callees)
        sources = sorted((building.number_of(entry), entry._version) for entry in reached)
        key = capability, *sources, building.RUNTIME.read_text("utf-8")
        return remembered(
            self.entry._dispatcher, key, functools.partial(self._build, callees, capability)
        )

    def _build(self, callees: building.Callees, capability: str) -> bytes:
        building.ptxas()  # it is missed now, and not after the wait
        waiting.announce("compiling for the GPU; this happens once and can take a few minutes")
        return building.assembled(building.kernel_code(self.entry, callees), capability)


def _build_converge(context: Any, builder: Any, signature: Any, values: Any) -> None:
    kind = ir.FunctionType(ir.VoidType(), [cgutils.int32_t])
    barrier = cgutils.get_or_insert_function(builder.module, kind, "llvm.nvvm.bar.warp.sync")
    builder.call(barrier, [cgutils.int32_t(-1)])


@primitive(types.none, _build_converge)
def converge() -> None:
    """Wait for the rest of this warp. Its 32 threads run at once only while they run one path."""
