"""Memory that Python and the kernels both read by name. A field's annotation gives its type and its shape."""

import inspect
from collections.abc import Iterator, Sequence
from typing import Annotated, Any, ClassVar, Generic, NamedTuple, Self, TypeVar, get_args, get_origin, overload

import numpy as np
from numpy.typing import NDArray

# A plain `int` or `float` has 64 bits. Sizes follow an array's type, as in `Annotated[Ints, 4, 8]`.
Int32 = Annotated[int, np.int32]
Int16 = Annotated[int, np.int16]
Float32 = Annotated[float, np.float32]
Ints = Annotated[NDArray[np.int64], np.int64]
Int32s = Annotated[NDArray[np.int32], np.int32]
Int16s = Annotated[NDArray[np.int16], np.int16]
UInt32s = Annotated[NDArray[np.uint32], np.uint32]
UInt16s = Annotated[NDArray[np.uint16], np.uint16]
Bytes = Annotated[NDArray[np.uint8], np.uint8]
Floats = Annotated[NDArray[np.float32], np.float32]
Doubles = Annotated[NDArray[np.float64], np.float64]

Memory = NDArray[np.void]
Size = int | str | None  # In a kernel's signature, None is any size, and sizes of one name must be equal.
_WIDEST = {int: np.int64, float: np.float64, bool: np.bool_}


class Struct:
    """It starts as zeros. A kernel is given its address, and so changes it in place."""

    __slots__ = ("memory",)
    dtype: ClassVar[np.dtype[np.void]] = np.dtype([])
    memory: Memory

    def __init_subclass__(cls) -> None:
        own = {name: layout_of(annotation) for name, annotation in inspect.get_annotations(cls).items()}
        inherited = [(name, cls.dtype[name]) for name in cls.dtype.names or ()]
        cls.dtype = np.dtype([*inherited, *((name, of.dtype, of.shape) for name, of in own.items())], align=True)
        for name, layout in own.items():
            setattr(cls, name, _field(name, layout))

    def __init__(self, **fields: object) -> None:
        self.memory = np.zeros((), self.dtype)
        for name, value in fields.items():
            self.memory[name] = value

    @classmethod
    def at(cls, memory: Memory) -> Self:
        struct = object.__new__(cls)
        struct.memory = memory
        return struct

    @classmethod
    def array(cls, count: int) -> "Array[Self]":
        return Array(cls, np.zeros(count, cls.dtype))

    @classmethod
    def joined(cls, structs: Sequence[Self]) -> "Array[Self]":
        """An array of copies."""
        return Array(cls, np.frombuffer(bytearray().join(struct.memory.tobytes() for struct in structs), cls.dtype))

    def copy(self) -> Self:
        return self.joined([self])[0]


S = TypeVar("S", bound=Struct)


class Array(Generic[S]):
    """Structs side by side. `memory` lets Python read or set a field of them all at once."""

    def __init__(self, kind: type[S], memory: Memory) -> None:
        self.kind, self.memory = kind, memory

    def __len__(self) -> int:
        return len(self.memory)

    def __iter__(self) -> Iterator[S]:
        return (self[index] for index in range(len(self)))

    @overload
    def __getitem__(self, index: int) -> S: ...
    @overload
    def __getitem__(self, index: slice | list[int]) -> "Array[S]": ...
    def __getitem__(self, index: int | slice | list[int]) -> "S | Array[S]":
        part = self.memory[index, ...]
        return Array(self.kind, part) if part.ndim else self.kind.at(part)

    def copy(self) -> "Array[S]":
        """As bytes, since NumPy copies a structured array field by field."""
        return Array(self.kind, self.memory.view(np.uint8).copy().view(self.kind.dtype))


def overwrite(target: S, source: S) -> None:
    target.memory[...] = source.memory


class Layout(NamedTuple):
    """What an annotation says. A single value has the shape `()`."""

    dtype: np.dtype[Any]
    shape: tuple[Size, ...]
    struct: type[Struct] | None = None


def layout_of(annotation: Any) -> Layout:
    kind, *notes = get_args(annotation) if get_origin(annotation) is Annotated else (annotation,)
    if kind in _WIDEST:
        return Layout(np.dtype(notes[0] if notes else _WIDEST[kind]), ())
    if get_origin(kind) is Array:
        [struct] = get_args(kind)
        return Layout(struct.dtype, tuple(notes) or (None,), struct)
    if notes:
        return Layout(np.dtype(notes[0]), tuple(notes[1:]) or (None,))
    if isinstance(kind, type) and issubclass(kind, Struct):
        return Layout(kind.dtype, (), kind)
    raise TypeError(f"{annotation} has no layout in memory")


def _field(name: str, layout: Layout) -> property:
    def read(owner: Struct) -> object:
        part = owner.memory[name]
        if layout.struct:
            return Array(layout.struct, part) if layout.shape else layout.struct.at(part)
        return part if layout.shape else part.item()

    def write(owner: Struct, value: object) -> None:
        owner.memory[name] = value

    return property(read, write)
