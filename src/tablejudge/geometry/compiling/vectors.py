"""What a `dialect.vector` is in compiled code: a list that is a bare pointer.

Numba's own list, and a growing NumPy array in a `StructRef`, count references on every call. Either
makes the sight matrix over three times as slow. A vector counts none. In return it takes no
negative index, holds only numbers and tuples of them, and must be released by the entry that made
it.

This takes Numba's low-level extension API, which is why the project gives Numba an upper bound.
"""

# mypy: allow-untyped-defs, allow-untyped-calls, allow-untyped-decorators, allow-subclassing-any

import operator

from numba import types
from numba.core import cgutils
from numba.core.imputils import RefType, iternext_impl
from numba.core.typing.templates import (
    AbstractTemplate,
    AttributeTemplate,
    bound_function,
    infer_getattr,
    infer_global,
    signature,
)
from numba.extending import intrinsic, lower_builtin, models, overload, register_model

from tablejudge.geometry.compiling import dialect

_FIRST_ROOM = 32


class Vector(types.IterableType):
    def __init__(self, item):
        self.item = item
        super().__init__(f"vector({item})")

    @property
    def iterator_type(self):
        return VectorIterator(self)


class VectorIterator(types.SimpleIteratorType):
    def __init__(self, vector):
        self.vector = vector
        super().__init__(f"iter({vector})", vector.item)


register_model(Vector)(models.OpaqueModel)


@register_model(VectorIterator)
class VectorIteratorModel(models.StructModel):
    def __init__(self, manager, kind):
        members = [("vector", kind.vector), ("next", types.EphemeralPointer(types.intp))]
        super().__init__(manager, kind, members)


class _Header:
    """Writes the code that reaches what a vector points at: its count, its room and its items."""

    def __init__(self, context, builder, kind, vector):
        self.context, self.builder, self.item = context, builder, kind.item
        words = builder.bitcast(vector, cgutils.intp_t.as_pointer())
        self.count, self.room, items = (cgutils.gep_inbounds(builder, words, n) for n in range(3))
        item_pointer = context.get_data_type(kind.item).as_pointer()
        self.items = builder.bitcast(items, item_pointer.as_pointer())

    def place(self, index):
        return cgutils.gep_inbounds(self.builder, self.builder.load(self.items), index)

    def get(self, index):
        return self.context.unpack_value(self.builder, self.item, self.place(index))

    def set(self, index, value):
        self.context.pack_value(self.builder, self.item, value, self.place(index))

    def allocate(self, room):
        """Point at fresh memory for `room` items."""
        size = self.context.get_abi_sizeof(self.context.get_data_type(self.item))
        memory = self.context.nrt.allocate(self.builder, self.builder.mul(room, room.type(size)))
        self.builder.store(self.builder.bitcast(memory, self.items.type.pointee), self.items)
        self.builder.store(room, self.room)

    def free(self, pointer):
        self.context.nrt.free(self.builder, self.builder.bitcast(pointer, cgutils.voidptr_t))


@intrinsic
def _new(typing, example):
    def write(context, builder, call, arguments):
        vector = context.nrt.allocate(builder, cgutils.intp_t(3 * cgutils.intp_t.width // 8))
        header = _Header(context, builder, call.return_type, vector)
        builder.store(cgutils.intp_t(0), header.count)
        header.allocate(cgutils.intp_t(_FIRST_ROOM))
        return vector

    return Vector(types.unliteral(example))(example), write


@intrinsic
def _release(typing, vectors):
    def write(context, builder, call, arguments):
        for kind, vector in zip(vectors, cgutils.unpack_tuple(builder, arguments[0]), strict=True):
            header = _Header(context, builder, kind, vector)
            header.free(builder.load(header.items))
            header.free(vector)
        return context.get_dummy_value()

    return types.none(vectors), write


@lower_builtin("vector.append", Vector, types.Any)
def _append(context, builder, call, arguments):
    header = _Header(context, builder, call.args[0], arguments[0])
    count = builder.load(header.count)
    with cgutils.if_unlikely(builder, builder.icmp_signed("==", count, builder.load(header.room))):
        old = builder.load(header.items)
        header.allocate(builder.add(count, count))
        size = context.get_abi_sizeof(old.type.pointee)
        cgutils.raw_memcpy(builder, builder.load(header.items), old, count, size)
        header.free(old)
    header.set(count, arguments[1])
    builder.store(builder.add(count, count.type(1)), header.count)
    return context.get_dummy_value()


@lower_builtin("vector.clear", Vector)
def _clear(context, builder, call, arguments):
    header = _Header(context, builder, call.args[0], arguments[0])
    builder.store(cgutils.intp_t(0), header.count)
    return context.get_dummy_value()


@lower_builtin(len, Vector)
def _length(context, builder, call, arguments):
    return builder.load(_Header(context, builder, call.args[0], arguments[0]).count)


@lower_builtin(operator.getitem, Vector, types.intp)
def _get(context, builder, call, arguments):
    return _Header(context, builder, call.args[0], arguments[0]).get(arguments[1])


@lower_builtin(operator.setitem, Vector, types.intp, types.Any)
def _set(context, builder, call, arguments):
    _Header(context, builder, call.args[0], arguments[0]).set(*arguments[1:])
    return context.get_dummy_value()


@lower_builtin("getiter", Vector)
def _iterate(context, builder, call, arguments):
    iterator = context.make_helper(builder, call.return_type)
    iterator.vector = arguments[0]
    iterator.next = cgutils.alloca_once_value(builder, cgutils.intp_t(0))
    return iterator._getvalue()


@lower_builtin("iternext", VectorIterator)
@iternext_impl(RefType.UNTRACKED)
def _next(context, builder, call, arguments, result):
    iterator = context.make_helper(builder, call.args[0], arguments[0])
    header = _Header(context, builder, call.args[0].vector, iterator.vector)
    index = builder.load(iterator.next)
    more = builder.icmp_signed("<", index, builder.load(header.count))
    result.set_valid(more)
    with builder.if_then(more):
        result.yield_(header.get(index))
        builder.store(builder.add(index, index.type(1)), iterator.next)


@infer_getattr
class VectorMethods(AttributeTemplate):
    key = Vector

    @bound_function("vector.append")
    def resolve_append(self, vector, arguments, named):
        return types.none(vector.item)

    @bound_function("vector.clear")
    def resolve_clear(self, vector, arguments, named):
        return types.none()


def _declare(function, signature_for):
    """Give Numba the signature of `function` on a vector."""

    class Template(AbstractTemplate):
        def generic(self, arguments, named):
            return signature_for(arguments[0]) if isinstance(arguments[0], Vector) else None

    infer_global(function)(Template)


_declare(len, lambda vector: types.intp(vector))
_declare(operator.getitem, lambda vector: signature(vector.item, vector, types.intp))
_declare(operator.setitem, lambda vector: types.none(vector, types.intp, vector.item))
overload(dialect.vector, strict=False)(lambda example: lambda example: _new(example))
overload(dialect.release, strict=False)(lambda vectors: lambda vectors: _release(vectors))
