"""Sets as bit masks. All values are signed 64-bit integers."""

from collections.abc import Callable
from typing import Any

from numba import types
from numba.extending import intrinsic

from kibitz.kernels.jit import inlined


def _count_bits(_context: Any, _mask: Any) -> Any:
    return types.int64(types.int64), lambda _c, builder, _s, args: builder.ctpop(args[0])


def _lowest_bit(_context: Any, _mask: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.cttz(args[0], context.get_constant(types.boolean, False))

    return types.int64(types.int64), emit


def _widened(_context: Any, _value: Any) -> Any:
    """Numba's `int` keeps a narrow type, and would compile each callee again for it."""
    return types.int64(types.int64), lambda _c, _b, _s, args: args[0]


def _multiply_add(_context: Any, _value: Any, _factor: Any, _addend: Any) -> Any:
    """Modulo 2**64. With `*` and `+`, Numba lets the optimiser assume that nothing overflows."""

    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.add(builder.mul(args[0], args[1]), args[2])

    return types.int64(types.int64, types.int64, types.int64), emit


multiply_add: Callable[[int, int, int], int] = intrinsic(_multiply_add)
widened: Callable[[Any], int] = intrinsic(_widened)
count_bits: Callable[[int], int] = intrinsic(_count_bits)
lowest_bit: Callable[[int], int] = intrinsic(_lowest_bit)


@inlined
def has_bit(mask: int, index: int) -> int:
    """1 or 0."""
    return (mask >> index) & 1


@inlined
def without_lowest(mask: int) -> int:
    return mask & (mask - 1)


@inlined
def next_subset(subset: int, whole: int) -> int:
    """From `whole` itself, this goes down through all its subsets to 0."""
    return (subset - 1) & whole


@inlined
def nth_bit(mask: int, skipped: int) -> int:
    for _ in range(skipped):
        mask = without_lowest(mask)
    return lowest_bit(mask)


@inlined
def high_half(value: int) -> int:
    return (value >> 32) & 0xFFFFFFFF


@inlined
def scramble(value: int) -> int:
    """A well-mixed function of `value`: nearby seeds give unrelated streams."""
    value = multiply_add(value ^ high_half(value), 0x2545F4914F6CDD1D, 0x632BE59BD9B4E019)
    value = multiply_add(value ^ high_half(value), 0x5851F42D4C957F2D, 0)
    return value ^ high_half(value)


@inlined
def mixed(key: int, value: int) -> int:
    """A scrambled key, with one more value in it."""
    return scramble(multiply_add(key, 1, value))
