"""Teaches Numba the records, tables and enums of `layout`.

Numba's own records would do, but a field access here is one load, which compiles several times as
fast, and an index of -1 fails the bounds check instead of wrapping round.
"""

import ctypes
import functools
import operator
from typing import Any

import numba
from llvmlite import ir
from numba.core import cgutils, types
from numba.core.imputils import lower_builtin, lower_constant, lower_setattr_generic
from numba.core.typing import templates
from numba.extending import (
    NativeValue,
    lower_getattr_generic,
    models,
    register_model,
    typeof_impl,
    unbox,
)

from simcore.native.compiling import Pointer, rule
from simcore.native.layout import Id, IdType, Record, RecordType, offset_of

_SCALARS = {
    ctypes.c_bool: types.boolean,
    ctypes.c_uint8: types.uint8,
    ctypes.c_int8: types.int8,
    ctypes.c_int16: types.int16,
    ctypes.c_int32: types.int32,
    ctypes.c_int64: types.int64,
    ctypes.c_float: types.float32,
    ctypes.c_double: types.float64,
}
WORD = ir.IntType(64)


class _Namespace(types.Dummy):
    """Numba's type for an `Id` enum itself, whose attributes are integers."""

    def __init__(self, members: Any) -> None:
        self.members = members
        super().__init__(f"{members.__module__}.{members.__name__}")


register_model(Pointer)(models.OpaqueModel)
register_model(_Namespace)(models.OpaqueModel)
typeof_impl.register(Record)(lambda value, _: Pointer(type(value)))
typeof_impl.register(ctypes.Array)(lambda value, _: Pointer(type(value)))
typeof_impl.register(RecordType)(lambda kind, _: types.TypeRef(Pointer(kind)))
typeof_impl.register(IdType)(lambda members, _: _Namespace(members))
typeof_impl.register(Id)(lambda *_: types.int64)


def _read_as(ctype: Any) -> types.Type:
    stored = _SCALARS.get(ctype)
    if stored is None:
        return Pointer(ctype)
    if isinstance(stored, types.Integer):
        return types.int64
    return types.float64 if isinstance(stored, types.Float) else stored


def _slot(context: Any, builder: Any, place: Any, ctype: Any) -> Any:
    return builder.bitcast(place, context.get_data_type(_SCALARS[ctype]).as_pointer())


def _load(context: Any, builder: Any, place: Any, ctype: Any) -> Any:
    if ctype not in _SCALARS:
        return place
    value = context.unpack_value(builder, _SCALARS[ctype], _slot(context, builder, place, ctype))
    return context.cast(builder, value, _SCALARS[ctype], _read_as(ctype))


def _store(
    context: Any, builder: Any, place: Any, ctype: Any, value: Any, kind: types.Type
) -> None:
    if ctype in _SCALARS:
        value = context.cast(builder, value, kind, _SCALARS[ctype])
        context.pack_value(builder, _SCALARS[ctype], value, _slot(context, builder, place, ctype))
    else:
        cgutils.raw_memmove(builder, place, value, WORD(ctypes.sizeof(ctype)), 1)


@functools.cache
def _fields(kind: Any) -> dict[str, Any]:
    return dict(getattr(kind, "_fields_", ()))


def _field(builder: Any, record: Any, kind: Any, name: str) -> Any:
    return builder.gep(record, [WORD(offset_of(kind, name))], inbounds=True)


def _element(context: Any, builder: Any, array: Any, kind: Any, index: Any) -> Any:
    if numba.config.BOUNDSCHECK:
        with cgutils.if_unlikely(builder, builder.icmp_unsigned(">=", index, WORD(kind._length_))):
            context.call_conv.return_user_exc(builder, IndexError, ("invalid index",))
    return builder.gep(array, [builder.mul(index, WORD(ctypes.sizeof(kind._type_)))], inbounds=True)


@functools.cache
def _getter(kind: Any, name: str) -> Any:
    return rule(getattr(kind, name).fget)


def signature_of(typing_context: Any, function: Any, kinds: Any) -> Any:
    """Type a call to a rule."""
    return typing_context.resolve_function_type(function._numba_type_, tuple(kinds), {})


def build_call(context: Any, builder: Any, function: Any, kinds: Any, values: Any) -> Any:
    """Emit a call to a rule."""
    signature = signature_of(context.typing_context, function, kinds)
    return context.get_function(function._numba_type_, signature)(builder, values)


@templates.infer_getattr
class _RecordAttributes(templates.AttributeTemplate):
    key = Pointer

    def generic_resolve(self, record: Pointer, name: str) -> types.Type | None:
        if name in _fields(record.ctype):
            return _read_as(_fields(record.ctype)[name])
        if isinstance(getattr(record.ctype, name, None), property):
            return signature_of(self.context, _getter(record.ctype, name), [record]).return_type
        return None


@templates.infer_getattr
class _Members(templates.AttributeTemplate):
    key = _Namespace

    def generic_resolve(self, namespace: _Namespace, name: str) -> types.Type | None:
        return types.int64 if name in namespace.members.__members__ else None


def _is_array(kind: types.Type) -> bool:
    return isinstance(kind, Pointer) and issubclass(kind.ctype, ctypes.Array)


@templates.infer_global(operator.getitem)
@templates.infer_global(operator.setitem)
class _Indexing(templates.AbstractTemplate):
    def generic(self, args: Any, named: Any) -> Any:
        if not _is_array(args[0]):
            return None
        element = _read_as(args[0].ctype._type_)
        if len(args) == 2:
            return element(args[0], types.int64)
        return types.none(args[0], types.int64, element)


@templates.infer_global(len)
class _Length(templates.AbstractTemplate):
    def generic(self, args: Any, named: Any) -> Any:
        return types.int64(*args) if _is_array(args[0]) else None


@lower_getattr_generic(Pointer)
def _get_attribute(context: Any, builder: Any, kind: Pointer, record: Any, name: str) -> Any:
    if name not in _fields(kind.ctype):
        return build_call(context, builder, _getter(kind.ctype, name), [kind], [record])
    place = _field(builder, record, kind.ctype, name)
    return _load(context, builder, place, _fields(kind.ctype)[name])


@lower_setattr_generic(Pointer)
def _set_attribute(context: Any, builder: Any, signature: Any, args: Any, name: str) -> None:
    kind = signature.args[0].ctype
    place = _field(builder, args[0], kind, name)
    _store(context, builder, place, _fields(kind)[name], args[1], signature.args[1])


@lower_builtin(operator.getitem, Pointer, types.Integer)
def _get_item(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    kind = signature.args[0].ctype
    return _load(context, builder, _element(context, builder, args[0], kind, args[1]), kind._type_)


@lower_builtin(operator.setitem, Pointer, types.Integer, types.Any)
def _set_item(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    kind = signature.args[0].ctype
    place = _element(context, builder, args[0], kind, args[1])
    _store(context, builder, place, kind._type_, args[2], signature.args[2])
    return context.get_dummy_value()


@lower_builtin(len, Pointer)
def _length(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return WORD(signature.args[0].ctype._length_)


@lower_constant(Pointer)
def _constant_table(context: Any, builder: Any, kind: Pointer, value: Any) -> Any:
    table = cgutils.global_constant(builder, "table", cgutils.make_bytearray(bytes(value)))
    table.align = ctypes.alignment(value)
    return builder.bitcast(table, cgutils.voidptr_t)


@lower_getattr_generic(_Namespace)
def _member(context: Any, builder: Any, namespace: _Namespace, _: Any, name: str) -> Any:
    return WORD(int(namespace.members[name]))


@unbox(Pointer)
def _from_address(kind: Pointer, address: Any, boxer: Any) -> NativeValue:
    return NativeValue(boxer.pyapi.long_as_voidptr(address), is_error=boxer.pyapi.c_api_error())
