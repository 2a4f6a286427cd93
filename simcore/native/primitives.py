"""The few operations that need a Python body and an LLVM one: addresses, memory and calls."""

import ctypes
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

import numpy as np
import numpy.typing as npt
from llvmlite import ir
from numba.core import cgutils, types
from numba.core.imputils import lower_builtin
from numba.core.typing import templates

from simcore.native.compiling import Entry, F, widen
from simcore.native.layout import Record, size_of
from simcore.native.pointers import WORD, build_call, signature_of

R = TypeVar("R", bound=Record)

CACHE_LINE = 64


def primitive(returns: Any, build: Callable[..., Any]) -> Callable[[F], F]:
    """Give a Python function a compiled twin, `build(context, builder, signature, values)`.

    `returns` is a Numba type, or a function of the typing context and the arguments' types.
    """

    def register(function: F) -> F:
        class Typing(templates.AbstractTemplate):
            key = function

            def generic(self, args: Any, named: Any) -> Any:
                kinds = [widen(kind) for kind in args]
                result = (
                    returns if isinstance(returns, types.Type) else returns(self.context, kinds)
                )
                return templates.signature(result, *kinds)

        def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            result = build(context, builder, signature, values)
            return context.get_dummy_value() if signature.return_type == types.none else result

        templates.infer_global(function, types.Function(Typing))
        lower_builtin(function, types.VarArg(types.Any))(lower)
        return function

    return register


def _instance(_: Any, kinds: Any) -> Any:
    return kinds[0].instance_type


def _pointer(builder: Any, address: Any) -> Any:
    return builder.inttoptr(address, cgutils.voidptr_t)


@primitive(_instance, lambda context, builder, signature, values: _pointer(builder, values[1]))
def at(kind: type[R], address: int) -> R:
    """The record that lies at an address."""
    return kind.from_address(address)


@primitive(types.int64, lambda context, builder, signature, values: builder.ptrtoint(*values, WORD))
def address_of(record: Any) -> int:
    return ctypes.addressof(record)


def _build_room(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    size = ctypes.sizeof(signature.return_type.ctype)
    words = cgutils.alloca_once(builder, WORD, size=-(-size // 8))
    return builder.bitcast(words, cgutils.voidptr_t)


def _build_scratch(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    place = _build_room(context, builder, signature, values)
    cgutils.memset(builder, place, WORD(ctypes.sizeof(signature.return_type.ctype)), 0)
    return place


@primitive(_instance, _build_scratch)
def scratch(kind: type[R]) -> R:
    """A zeroed record on the calling function's stack. Never return it."""
    return kind()


@primitive(_instance, _build_room)
def room(kind: type[R]) -> R:
    """As `scratch`, but not zeroed: for a large record that is written before it is read.

    Interpreted, it is full of ones, so that a test would notice such a read.
    """
    return kind.from_buffer_copy(b"\xff" * size_of(kind))


def _build_wipe(context: Any, builder: Any, signature: Any, values: Any) -> None:
    cgutils.memset(builder, values[0], WORD(ctypes.sizeof(signature.args[0].ctype)), 0)


@primitive(types.none, _build_wipe)
def wipe(record: Any) -> None:
    """Zero a record or an array field."""
    ctypes.memset(ctypes.addressof(record), 0, ctypes.sizeof(record))


def _build_wipe_bytes(context: Any, builder: Any, signature: Any, values: Any) -> None:
    cgutils.memset(builder, _pointer(builder, values[0]), values[1], 0)


@primitive(types.none, _build_wipe_bytes)
def wipe_bytes(address: int, size: int) -> None:
    ctypes.memset(address, 0, size)


def _build_copy_bytes(context: Any, builder: Any, signature: Any, values: Any) -> None:
    target, source, size = values
    cgutils.raw_memcpy(builder, _pointer(builder, target), _pointer(builder, source), size, 1)


@primitive(types.none, _build_copy_bytes)
def copy_bytes(target: int, source: int, size: int) -> None:
    """Copy between two addresses whose ranges do not overlap."""
    ctypes.memmove(target, source, size)


def _build_prefetch(context: Any, builder: Any, signature: Any, values: Any) -> None:
    flag = cgutils.int32_t
    kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, flag, flag, flag])
    function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
    to_read, into_second_level, as_data = flag(0), flag(2), flag(1)
    builder.call(function, [_pointer(builder, values[0]), to_read, into_second_level, as_data])


@primitive(types.none, _build_prefetch)
def prefetch(address: int) -> None:
    """Ask the processor to load a line of memory that is needed soon. Any address is safe."""


def _build_rarely(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    truth = context.cast(builder, values[0], signature.args[0], types.boolean)
    kind = ir.FunctionType(cgutils.bool_t, [cgutils.bool_t, cgutils.bool_t])
    expect = cgutils.get_or_insert_function(builder.module, kind, "llvm.expect.i1")
    return builder.call(expect, [truth, cgutils.false_bit])


@primitive(types.boolean, _build_rarely)
def rarely(condition: int) -> bool:
    """For an `if` whose body should stay out of the usual path, and not be inlined there."""
    return bool(condition)


def _build_array(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    kind = signature.return_type
    array, item = context.make_array(kind)(context, builder), context.get_data_type(kind.dtype)
    size = WORD(context.get_abi_sizeof(item))
    data = builder.inttoptr(values[0], item.as_pointer())
    context.populate_array(
        array, data=data, shape=[values[1]], strides=[size], itemsize=size, meminfo=None
    )
    return array._getvalue()


@primitive(lambda _, kinds: types.Array(kinds[2].instance_type, 1, "C"), _build_array)
def array_at(address: int, length: int, dtype: Any) -> npt.NDArray[Any]:
    """The NumPy array that lies at an address."""
    memory = (ctypes.c_byte * (length * np.dtype(dtype).itemsize)).from_address(address)
    return np.frombuffer(memory, dtype)


def _build_call(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    # A pointer and a 64-bit integer are passed alike, so every entry point can be called this way.
    convention, given = context.call_conv, signature.args[1:]
    kinds = [types.int64 if kind == types.boolean else kind for kind in given]  # as `Entry` has it
    passed = [context.cast(builder, *each) for each in zip(values[1:], given, kinds, strict=True)]
    function_type = convention.get_function_type(types.int64, kinds)
    target = builder.inttoptr(values[0], function_type.as_pointer())
    status, result = convention.call_function(builder, target, types.int64, kinds, passed)
    with cgutils.if_unlikely(builder, status.is_error):
        convention.return_status_propagate(builder, status)
    return result


@primitive(types.int64, _build_call)
def call(address: int, *args: Any) -> int:
    """Call an `Entry` by address, so that a cached loop can serve any game and any agent."""
    return Entry.interpreted[address](*args)


def switch(cases: Mapping[Any, Callable[..., Any]]) -> Callable[..., Any]:
    """Make `f(key, *args)`, which calls the rule `cases[key](*args)`. All return the same type."""

    def returns(typing_context: Any, kinds: Any) -> Any:
        signatures = [signature_of(typing_context, case, kinds[1:]) for case in cases.values()]
        return widen(signatures[0].return_type)

    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        kinds = signature.args[1:]
        result = cgutils.alloca_once(builder, context.get_value_type(signature.return_type))
        missing, done = builder.append_basic_block(), builder.append_basic_block()
        jump = builder.switch(values[0], missing)
        for key, case in cases.items():
            block = builder.append_basic_block()
            jump.add_case(WORD(int(key)), block)
            builder.position_at_end(block)
            value = build_call(context, builder, case, kinds, values[1:])
            returned = signature_of(context.typing_context, case, kinds).return_type
            builder.store(context.cast(builder, value, returned, signature.return_type), result)
            builder.branch(done)
        builder.position_at_end(missing)
        context.call_conv.return_user_exc(builder, KeyError, ("a switch has no such case",))
        builder.position_at_end(done)
        return builder.load(result)

    @primitive(returns, build)
    def dispatch(key: int, *args: Any) -> Any:
        return cases[key](*args)

    vars(dispatch).update(cases=cases.values())
    return dispatch
