"""Where a kernel runs: on a GPU, or on this processor in the place of one."""

import ctypes
import re
from abc import ABC, abstractmethod
from pathlib import Path
from typing import Any

import numpy as np
import numpy.typing as npt
from llvmlite import binding

from simcore.play.lineup import aligned_rows
from tools.gpu.build import parsed
from tools.gpu.image import Bytes, Image

_BLOCK = 64  # threads
_ACCESS = re.compile(r"^ +(?:%\S+ = load|store) .*, (ptr %\S+), align (\d+)", re.M)
_SHIFT = re.compile(r"= (shl|lshr|ashr) (?:\w+ )*i64 (\S+), (%[^,\s]+)")


class Device(ABC):
    """A kernel, loaded with an image. `cubin` has the kernel's IR beside it."""

    base: int

    def __init__(self, cubin: Path, image: Image) -> None:
        self.image = image

    @abstractmethod
    def _launch(self, blocks: int, arguments: tuple[int, ...]) -> None: ...

    @abstractmethod
    def _read(self, place: int, size: int) -> Bytes:
        """Once all launches have ended."""

    def run(self, threads: int, times: int = 1) -> None:
        for _ in range(times):
            self._launch(-(-threads // _BLOCK), (self.base + self.image.root, threads, self.base))
        if self._read(0, 8).any():
            raise RuntimeError("the kernel raised an exception, or called an unknown address")

    def copy_of(self, array: npt.NDArray[Any]) -> npt.NDArray[Any]:
        """What an array of the image now holds here."""
        memory = self._read(self.image.place_of(array), array.nbytes)
        return memory.view(array.dtype).reshape(array.shape)


class Gpu(Device):
    def __init__(self, cubin: Path, image: Image) -> None:
        import cupy

        super().__init__(cubin, image)
        self._kernel = cupy.RawModule(path=str(cubin)).get_function("kernel")
        self._memory = cupy.empty(image.size, np.uint8)
        self.base = self._memory.data.ptr
        self._memory.set(image.at(self.base))

    def _launch(self, blocks: int, arguments: tuple[int, ...]) -> None:
        self._kernel((blocks,), (_BLOCK,), tuple(map(np.int64, arguments)))

    def _read(self, place: int, size: int) -> Bytes:
        return self._memory[place : place + size].get()


class Host(Device):
    """Runs the GPU's IR one thread after another, with a GPU's rules for alignment and shifts."""

    def __init__(self, cubin: Path, image: Image) -> None:
        super().__init__(cubin, image)
        code = cubin.with_suffix(".ll").read_text("utf-8").replace(" ptx_kernel ", " ")
        code = re.sub(r"^declare .*@llvm\.nvvm\..*", "", code, flags=re.M)
        code = code.replace("@llvm.nvvm.read.ptx.sreg.", "@read.")
        code = _ACCESS.sub(r"call void @check(\1, i64 \2)\n\g<0>", code)
        code = _SHIFT.sub(r"= call i64 @\1(i64 \2, i64 \3)", code)
        code += Path(__file__).with_name("host.ll").read_text("utf-8")
        machine = binding.Target.from_default_triple().create_target_machine(opt=0, jit=True)
        self._engine = binding.create_mcjit_compiler(parsed(code, machine), machine)
        self._engine.finalize_object()
        self._memory = aligned_rows(1, image.size)[0, : image.size]
        self.base = self._memory.ctypes.data
        self._memory[:] = image.at(self.base)

    def _launch(self, blocks: int, arguments: tuple[int, ...]) -> None:
        kind = ctypes.CFUNCTYPE(None, *[ctypes.c_int64] * len(arguments))
        kernel = kind(self._engine.get_function_address("kernel"))
        block, width, place, misaligned = (
            ctypes.c_int32.from_address(self._engine.get_global_value_address(name))
            for name in ("block", "width", "place", "misaligned")
        )
        width.value = _BLOCK
        for thread in range(blocks * _BLOCK):
            block.value, place.value = divmod(thread, _BLOCK)
            kernel(*arguments)
        if misaligned.value:
            raise RuntimeError("the kernel used a misaligned address, which a GPU refuses")

    def _read(self, place: int, size: int) -> Bytes:
        return self._memory[place : place + size].copy()
