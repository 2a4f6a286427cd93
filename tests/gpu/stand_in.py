"""As much of CuPy as tablesim uses, for a machine without a GPU.

It runs a kernel's IR one thread after another, with a GPU's rules for memory and for shifts.
"""

import contextlib
import ctypes
import math
import re
from pathlib import Path
from types import SimpleNamespace

import numpy as np
from llvmlite import binding

from simcore.native.gpu.building import parsed

_ACCESS = re.compile(r"^ +(?:%\S+ = load|store) .*, (ptr %\S+), align (\d+)", re.M)
_SHIFT = re.compile(r"= (shl|lshr|ashr) (?:\w+ )*i64 (\S+), (%[^,\s]+)")
_ARENA = np.empty(2**30, np.uint8)
_used = [-_ARENA.ctypes.data % 256]


class _Memory(int):
    @property
    def ptr(self):
        return int(self)


class ndarray(np.ndarray):  # noqa: N801
    def __new__(cls, shape, dtype, memory):
        return super().__new__(cls, shape, dtype, _ARENA, memory - _ARENA.ctypes.data)

    @property
    def data(self):
        return _Memory(self.ctypes.data)

    def get(self, out=None):
        if out is None:
            return np.array(self)
        out[...] = self
        return out

    def set(self, values):
        assert (values.shape, values.dtype) == (self.shape, self.dtype)
        self[...] = values

    def __dlpack_device__(self):
        return 2, 0


def empty(shape, dtype):
    size = math.prod(np.atleast_1d(shape)) * np.dtype(dtype).itemsize
    start, _used[0] = _used[0], _used[0] + -(-size // 256) * 256
    _ARENA[start : _used[0]] = 0xAB
    return ndarray(shape, dtype, _ARENA.ctypes.data + start)


def zeros(shape, dtype):
    (array := empty(shape, dtype)).fill(0)
    return array


def asarray(values, blocking=False):
    (array := empty(values.shape, values.dtype))[...] = values
    return array


ascontiguousarray = asarray


class _Device(contextlib.nullcontext):
    id, compute_capability, attributes = 0, "stand-in", {"MultiProcessorCount": 1}

    def __enter__(self):
        return self

    def synchronize(self):
        pass


cuda = SimpleNamespace(Device=_Device, runtime=SimpleNamespace(getDeviceCount=lambda: 1))


class RawModule:
    """`path` has a kernel's IR."""

    def __init__(self, path):
        code = Path(path).read_text("utf-8").replace(" ptx_kernel ", " ")
        code = re.sub(r"^declare .*@llvm\.nvvm\..*| addrspace\(3\)", "", code, flags=re.M)
        code = code.replace("@llvm.nvvm.read.ptx.sreg.", "@read.").replace("@llvm.nvvm.", "@host.")
        code = _ACCESS.sub(r"call void @check(\1, i64 \2)\n\g<0>", code)
        code = _SHIFT.sub(r"= call i64 @\1(i64 \2, i64 \3)", code)
        code += Path(__file__).with_name("host.ll").read_text("utf-8")
        machine = binding.Target.from_default_triple().create_target_machine(opt=0, jit=True)
        self._engine = binding.create_mcjit_compiler(parsed(code, machine), machine)
        self._engine.finalize_object()
        self._global("arena").value = _ARENA.ctypes.data

    def _global(self, name, kind=ctypes.c_int64):
        return kind.from_address(self._engine.get_global_value_address(name))

    def get_function(self, name):
        return self._launch

    def _launch(self, grid, width, arguments):
        record, threads, failed = arguments
        kind = ctypes.CFUNCTYPE(None, *[ctypes.c_int64] * 3)
        run = kind(self._engine.get_function_address("thread"))
        block, place = (self._global(name, ctypes.c_int32) for name in ("block", "place"))
        self._global("width", ctypes.c_int32).value = width[0]
        for thread in range(grid[0] * width[0]):
            block.value, place.value = divmod(thread, width[0])
            run(record, threads, failed.data)
        for fault in ("misaligned", "foreign"):
            found, self._global(fault).value = self._global(fault).value, 0
            assert not found, f"the kernel used a {fault} address, which a GPU refuses"
