"""Lets Numba build machine code for the kernels alone.

By itself it optimises and builds every function together with all that it calls, so a deep call tree is built again
at each level. A function that only kernels call needs no machine code of its own.
"""

from types import SimpleNamespace
from typing import Any

from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler


class _UnbuiltLibrary(JITCodeLibrary):  # type: ignore[misc]
    """It can only be linked into another."""

    codegen = SimpleNamespace(set_env=lambda _name, _environment: None)

    def _optimize_final_module(self) -> None:
        """The kernel's library does, once."""

    def _finalize_final_module(self) -> None:
        self._finalized = True

    def get_pointer_to_function(self, name: str) -> int:
        self._ensure_finalized()
        return 0


class DeferringCompiler(Compiler):  # type: ignore[misc]
    def compile_extra(self, function: Any) -> Any:
        self.state.library = _UnbuiltLibrary(self.state.targetctx.codegen(), function.__qualname__)
        return super().compile_extra(function)
