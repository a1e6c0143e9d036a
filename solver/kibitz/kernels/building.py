"""Builds kernels: as an object for this processor, or as a WebAssembly side module for Pyodide."""

import re
import shutil
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path

from llvmlite import binding as llvm

from kibitz.kernels import processor
from kibitz.kernels.boundary import Signature
from kibitz.kernels.translating import translated
from kibitz_models.errors import KibitzError

WASM_TRIPLE = "wasm32-unknown-emscripten"
WASM_FEATURES = "+simd128,+bulk-memory,+sign-ext,+nontrapping-fptoint,+mutable-globals"
# All that a kernel may need from outside. Numba's helpers are not there when it runs.
_FROM_C = re.compile(r"llvm\..*|(exp2?|log|pow|cos|sqrt|fmod|l?lrint)f?")
_FOR_ONE_PROCESSOR = re.compile(r'^target .*|"target-(cpu|features)"="[^"]*"', re.MULTILINE)


def _linked(signatures: Sequence[Signature], machine: llvm.TargetMachine) -> llvm.ModuleRef:
    """One module, of which only the entries can be seen from outside."""
    whole = llvm.parse_assembly("")
    for text in dict.fromkeys(text for signature in signatures for text in translated(signature)):
        part = llvm.parse_assembly(_FOR_ONE_PROCESSOR.sub("", text))
        for function in part.functions:
            if not function.is_declaration and function.linkage in (llvm.Linkage.external, llvm.Linkage.linkonce_odr):
                function.linkage = "weak_odr"  # Numba's built-in functions may come more than once.
        whole.link_in(part)
    whole.triple, whole.data_layout = machine.triple, str(machine.target_data)
    entries = {signature.symbol for signature in signatures}
    for value in (*whole.functions, *whole.global_variables):
        if not value.is_declaration:
            value.linkage = "external" if value.name in entries else "internal"
    return whole


def _compiled(signatures: Sequence[Signature], machine: llvm.TargetMachine) -> bytes:
    module = _linked(signatures, machine)
    module.verify()
    passes = llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options(speed_level=3))
    passes.getModulePassManager().run(module, passes)
    needed = [value.name for value in (*module.functions, *module.global_variables) if value.is_declaration]
    if missing := [name for name in needed if not _FROM_C.fullmatch(name)]:
        raise TypeError(f"a kernel needs {', '.join(missing)}, which will not be there when it runs")
    return bytes(machine.emit_object(module))


def object_code(signature: Signature) -> bytes:
    return _compiled([signature], processor.machine())


def side_module(signatures: Sequence[Signature]) -> bytes:
    if not (linker := shutil.which("wasm-ld")):
        ways = "`apt install lld`, `brew install lld` or `conda install lld`"
        raise KibitzError("wasm-ld", f"is needed to build for browsers, and is not on PATH: get it with {ways}")
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    target = llvm.Target.from_triple(WASM_TRIPLE)
    machine = target.create_target_machine(features=WASM_FEATURES, opt=3, reloc="pic", codemodel="default")
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "kernels.o").write_bytes(_compiled(signatures, machine))
        options = ["-shared", "--experimental-pic", "--import-undefined", "--strip-all"]
        done = subprocess.run([linker, *options, "kernels.o", "-o", "out"], cwd=folder, capture_output=True, text=True)
        if done.returncode:
            raise KibitzError("wasm-ld", f"could not link the kernels: {done.stderr.strip()}")
        return Path(folder, "out").read_bytes()
