"""Sets as bit masks. All values are signed 64-bit integers."""

from typing import SupportsInt

from kibitz.kernels.marks import inlined

# In a kernel, each of the first four is an instruction or two: see `intrinsics`.


def count_bits(mask: int) -> int:
    return (int(mask) % 2**64).bit_count()


def lowest_bit(mask: int) -> int:
    return count_bits(~mask & (mask - 1))


def widened(value: SupportsInt) -> int:
    """Numba's `int` keeps a narrow type, and would compile each callee again for it."""
    return int(value)


def multiply_add(value: int, factor: int, addend: int) -> int:
    """Modulo 2**64. With `*` and `+`, Numba lets the optimiser assume that nothing overflows."""
    return (int(value) * int(factor) + int(addend) + 2**63) % 2**64 - 2**63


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
