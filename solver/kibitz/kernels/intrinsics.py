"""The instructions that stand in for some Python functions when a kernel is built."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic, models, register_model

from kibitz.kernels import bits, lanes, structs
from kibitz.kernels.lanes import WIDTH

INTRINSICS: dict[Callable[..., Any], Any] = {}
_VECTOR = ir.VectorType(ir.FloatType(), WIDTH)
_INDEX = ir.IntType(32)
_FUSED = ("contract",)  # A product and a sum may become one instruction.
_ZEROS = ir.Constant(_VECTOR, [0.0] * WIDTH)


class _LanesType(types.Type):  # type: ignore[misc]
    """A vector as one value."""


_LANES = _LanesType("Lanes")
register_model(_LanesType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


def _shuffled(builder: Any, vector: Any, order: list[int]) -> Any:
    return builder.shuffle_vector(vector, vector, ir.Constant(ir.VectorType(_INDEX, len(order)), order))


def _in_place_of(function: Callable[..., Any]) -> Callable[[Callable[..., Any]], None]:
    return lambda definition: INTRINSICS.update({function: intrinsic(definition)})


@_in_place_of(bits.count_bits)
def _count_bits(_context: Any, _mask: Any) -> Any:
    return types.int64(types.int64), lambda _c, builder, _s, args: builder.ctpop(args[0])


@_in_place_of(bits.lowest_bit)
def _lowest_bit(_context: Any, _mask: Any) -> Any:
    return types.int64(types.int64), lambda _c, builder, _s, args: builder.cttz(args[0], ir.IntType(1)(0))


@_in_place_of(bits.widened)
def _widened(_context: Any, _value: Any) -> Any:
    return types.int64(types.int64), lambda _c, _b, _s, args: args[0]


@_in_place_of(bits.multiply_add)
def _multiply_add(_context: Any, _value: Any, _factor: Any, _addend: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.add(builder.mul(args[0], args[1]), args[2])

    return types.int64(types.int64, types.int64, types.int64), emit


@_in_place_of(structs.overwrite)
def _overwrite(_context: Any, target: Any, _source: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        pointer, size = ir.IntType(8).as_pointer(), _INDEX(target.size)
        copy = builder.module.declare_intrinsic("llvm.memcpy", [pointer, pointer, _INDEX])
        builder.call(copy, [*(builder.bitcast(struct, pointer) for struct in args), size, ir.IntType(1)(0)])
        return context.get_dummy_value()

    return types.void(target, target), emit


@_in_place_of(lanes.zeros)
def _zeros(_context: Any) -> Any:
    return _LANES(), lambda *_: _ZEROS


def _address(context: Any, builder: Any, matrix: Any, array: Any, index: Any) -> Any:
    """Of a row of a contiguous float32 matrix that is WIDTH wide."""
    data = context.make_array(matrix)(context, builder, array).data
    return builder.bitcast(builder.gep(data, [builder.mul(index, index.type(WIDTH))]), _VECTOR.as_pointer())


@_in_place_of(lanes.row)
def _row(_context: Any, matrix: Any, _index: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.load(_address(context, builder, matrix, *args), align=4, typ=_VECTOR)

    return _LANES(matrix, types.int64), emit


@_in_place_of(lanes.set_row)
def _set_row(_context: Any, matrix: Any, _index: Any, _vector: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        builder.store(args[2], _address(context, builder, matrix, *args[:2]), align=4)
        return context.get_dummy_value()

    return types.void(matrix, types.int64, _LANES), emit


@_in_place_of(lanes.plus)
def _plus(_context: Any, _left: Any, _right: Any) -> Any:
    return _LANES(_LANES, _LANES), lambda _c, builder, _s, args: builder.fadd(*args, flags=_FUSED)


@_in_place_of(lanes.scaled)
def _scaled(_context: Any, _vector: Any, _factor: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        first = builder.insert_element(_ZEROS, args[1], _INDEX(0))
        return builder.fmul(args[0], _shuffled(builder, first, [0] * WIDTH), flags=_FUSED)

    return _LANES(_LANES, types.float32), emit


@_in_place_of(lanes.gated)
def _gated(_context: Any, _vector: Any, _gate: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.select(builder.fcmp_ordered(">", args[1], _ZEROS), args[0], _ZEROS)

    return _LANES(_LANES, _LANES), emit


@_in_place_of(lanes.with_lane)
def _with_lane(_context: Any, _vector: Any, _value: Any, _index: Any) -> Any:
    return _LANES(_LANES, types.float32, types.int64), lambda _c, builder, _s, args: builder.insert_element(*args)


@_in_place_of(lanes.lane)
def _lane(_context: Any, _vector: Any, _index: Any) -> Any:
    return types.float32(_LANES, types.int64), lambda _c, builder, _s, args: builder.extract_element(*args)


@_in_place_of(lanes.dot)
def _dot(_context: Any, _left: Any, _right: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        terms, width = builder.fmul(*args), WIDTH
        while width := width // 2:
            halves = (_shuffled(builder, terms, list(range(start, start + width))) for start in (0, width))
            terms = builder.fadd(*halves)
        return builder.extract_element(terms, _INDEX(0))

    return types.float32(_LANES, _LANES), emit
