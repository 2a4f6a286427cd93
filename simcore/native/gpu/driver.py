"""The GPU itself, through CuPy. Importing this module does not import that."""

import functools
import tempfile
from pathlib import Path
from typing import Any

from simcore.inputs.errors import InputError, known_id
from simcore.native.compiling import COMPILED

CPU, CUDA = "cpu", "cuda"
_DLPACK_CUDA = 2


def is_gpu(device: object) -> bool:
    """Checks the setting `device`, and that a GPU which it asks for is there."""
    if known_id("device", str(device), (CPU, CUDA)) == CPU:  # a `torch.device` is welcome too
        return False
    cupy()
    return True


@functools.cache
def cupy() -> Any:
    if not COMPILED:
        raise InputError("the device cuda runs only compiled code; unset NUMBA_DISABLE_JIT")
    try:
        import cupy
    except ImportError:
        raise InputError("the device cuda needs CuPy: pip install 'tablesim[gpu]'") from None
    try:
        cupy.cuda.runtime.getDeviceCount()
    except cupy.cuda.runtime.CUDARuntimeError as error:
        raise InputError(f"the device cuda needs an NVIDIA GPU for CUDA 13: {error}") from None
    return cupy


def card_name() -> str:
    name: bytes = cupy().cuda.runtime.getDeviceProperties(cupy().cuda.Device().id)["name"]
    return name.decode()


def lies_on_gpu(array: Any) -> bool:
    """Of any library's array."""
    return hasattr(array, "__dlpack_device__") and array.__dlpack_device__()[0] == _DLPACK_CUDA


def loaded(cubin: bytes) -> Any:
    """The function `kernel` of some machine code, which CuPy takes only from a file."""
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "kernel.cubin")).write_bytes(cubin)
        return cupy().RawModule(path=str(path)).get_function("kernel")
