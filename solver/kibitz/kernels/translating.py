"""Kernels as LLVM IR that is not yet optimised for any processor. All use of Numba's private parts is here."""

import dis
import inspect
import re
from collections.abc import Callable, Iterator
from functools import cache
from itertools import accumulate, count
from types import FunctionType, SimpleNamespace
from typing import Any

import numba
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.codegen import CodeLibrary
from numba.core.compiler import Compiler

from kibitz.kernels.boundary import Bundle, Form, Signature, is_number
from kibitz.kernels.intrinsics import INTRINSICS
from kibitz.kernels.marks import ALWAYS_INLINED

# Kernels allocate nothing, so they can do without Numba's reference counting.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
_WORD = ir.IntType(64)
# Numba's test for a negative index, at every access. No kernel counts from the end, and `make bounds` holds them to it.
_COUNTED_FROM_THE_END = re.compile(
    r"(?P<kept>= icmp slt i64 (?P<index>%\S+), 0\n.* = add i64 (?P=index), .*\n.* = )select .*, i64 (?P=index)$", re.M
)


class _Text(CodeLibrary):  # type: ignore[misc]
    """It keeps a function's IR, where Numba's own would optimise and build it together with all that it calls."""

    codegen = SimpleNamespace(set_env=lambda _name, _environment: None)

    def __init__(self, codegen: Any, name: str) -> None:
        super().__init__(codegen, name)
        self.texts: list[str] = []
        self.called: dict[Any, None] = {}

    def add_ir_module(self, module: ir.Module) -> None:
        self.texts.append(_COUNTED_FROM_THE_END.sub(r"\g<kept>add i64 \g<index>, 0", str(module)))

    def add_linking_library(self, library: Any) -> None:
        self.called[library] = None

    def _nothing(self, *_: object) -> int:
        return 0

    finalize = get_function = get_pointer_to_function = get_llvm_str = get_asm_str = _nothing


class _ToText(Compiler):  # type: ignore[misc]
    def compile_extra(self, function: Any) -> Any:
        self.state.library = _Text(self.state.targetctx.codegen(), function.__qualname__)
        return super().compile_extra(function)


def _as_numba_sees(value: Any) -> Any:
    function = inspect.unwrap(value) if callable(value) else None
    if not isinstance(function, FunctionType):
        return value
    return _dispatcher(function) if function in ALWAYS_INLINED else INTRINSICS.get(function, value)


@cache
def _dispatcher(function: Callable[..., Any]) -> Any:
    """For a copy of the function, to which the functions that it calls are Numba's own."""
    used = {step.argval for step in dis.get_instructions(function) if step.opname == "LOAD_GLOBAL"}
    names = {name: _as_numba_sees(value) if name in used else value for name, value in function.__globals__.items()}
    copy = FunctionType(function.__code__, names)
    compiled = numba.njit(copy, pipeline_class=_ToText, forceinline=ALWAYS_INLINED[function], **_OPTIONS)
    typed = compiled.get_call_template  # By itself it compiles a function again for each constant that it is given.
    compiled.get_call_template = lambda args, keywords: typed(tuple(map(types.unliteral, args)), keywords)
    return compiled


def _type_of(form: Form) -> Any:
    if isinstance(form, Bundle):
        return types.BaseTuple.from_types(list(map(_type_of, form.parts.values())), form.kind)
    element = numba.from_dtype(form.dtype)
    return types.Array(element, len(form.shape), "C") if form.shape else element


def _read(context: Any, builder: ir.IRBuilder, words: Iterator[ir.Value], form: Form) -> ir.Value:
    kind = _type_of(form)
    if isinstance(form, Bundle):
        return context.make_tuple(builder, kind, [_read(context, builder, words, part) for part in form.parts.values()])
    word = builder.load(next(words))
    if is_number(form):
        is_bool = kind == types.boolean
        return (
            builder.icmp_signed("!=", word, _WORD(0))
            if is_bool
            else builder.bitcast(word, context.get_value_type(kind))
        )
    if not form.shape:
        return builder.inttoptr(word, context.get_value_type(kind))
    given = [builder.load(next(words)) for _ in form.shape]
    shape = [_WORD(size) if isinstance(size, int) else actual for size, actual in zip(form.shape, given, strict=True)]
    strides = list(accumulate(shape[:0:-1], builder.mul, initial=_WORD(form.dtype.itemsize)))[::-1]
    array = context.make_array(kind)(context, builder)
    data = builder.inttoptr(word, array.data.type)
    context.populate_array(array, data=data, shape=shape, strides=strides, itemsize=strides[-1], meminfo=None)
    return array._getvalue()


def _entry(signature: Signature, compiled: Any) -> ir.Module:
    """The plain C function that `boundary` describes, around Numba's calling convention."""
    context, returned = compiled.target_context, compiled.signature.return_type
    module = context.create_module(signature.symbol)
    entry = ir.Function(module, ir.FunctionType(ir.IntType(32), [_WORD.as_pointer()]), signature.symbol)
    builder = ir.IRBuilder(entry.append_basic_block())
    words = (builder.gep(entry.args[0], [_WORD(index)]) for index in count())
    arguments = [_read(context, builder, words, form) for form in signature.parameters.values()]
    function = context.declare_function(module, compiled.fndesc)
    status, value = context.call_conv.call_function(builder, function, returned, compiled.signature.args, arguments)
    several = len(signature.results) > 1
    results = zip(cgutils.unpack_tuple(builder, value), returned, strict=True) if several else [(value, returned)]
    for form, (result, kind) in zip(signature.results, results, strict=bool(signature.results)):
        widest = types.float64 if form.dtype.kind == "f" else types.int64
        builder.store(builder.bitcast(context.cast(builder, result, kind, widest), _WORD), next(words))
    builder.ret(builder.zext(status.is_error, ir.IntType(32)))
    return module


def _gather(library: Any, found: dict[Any, list[str]]) -> None:
    """Numba's built-in functions come in its own libraries. Its runtime is left out, since no kernel may need it."""
    if library not in found and library.name != "nrt":
        found[library] = library.texts if isinstance(library, _Text) else [library.get_llvm_str()]
        for called in library.called if isinstance(library, _Text) else ():
            _gather(called, found)


def translated(signature: Signature) -> list[str]:
    """The modules of a kernel's entry, and of all that it calls."""
    dispatcher, kinds = _dispatcher(signature.function), tuple(map(_type_of, signature.parameters.values()))
    dispatcher.compile(kinds)
    compiled, found = dispatcher.overloads[kinds], dict[Any, list[str]]()
    _gather(compiled.library, found)
    return [str(_entry(signature, compiled)), *(text for texts in found.values() for text in texts)]
