"""This machine's processor: what to compile for, and loading machine code with no linker."""

from functools import cache

import llvmlite
from llvmlite import binding as llvm


@cache
def _features() -> str:
    try:
        return str(llvm.get_host_cpu_features().flatten())
    except RuntimeError:  # LLVM cannot list them on every system, and then goes by the name.
        return ""


@cache
def description() -> str:
    """Machine code is good wherever this is the same."""
    return f"{llvmlite.__version__} {llvm.get_process_triple()} {llvm.get_host_cpu_name()} {_features()}"


def machine() -> llvm.TargetMachine:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    target = llvm.Target.from_triple(llvm.get_process_triple())
    return target.create_target_machine(llvm.get_host_cpu_name(), _features(), opt=3, jit=True)


@cache
def _engine() -> llvm.ExecutionEngine:
    """It owns the code that is loaded, and so lasts as long as the process."""
    return llvm.create_mcjit_compiler(llvm.parse_assembly(""), machine())


def address_of(symbol: str, code: bytes) -> int:
    _engine().add_object_file(llvm.ObjectFileRef.from_data(code))
    _engine().finalize_object()
    return int(_engine().get_function_address(symbol))
