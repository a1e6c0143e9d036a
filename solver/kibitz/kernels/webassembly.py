"""Every kernel as one WebAssembly side module, for Pyodide to find at `entries.SIDE_MODULE`."""

import pkgutil
from importlib import import_module

import kibitz.kernels
from kibitz.kernels.building import side_module
from kibitz.kernels.entries import AnyKernel, Kernel


def every_kernel() -> list[AnyKernel]:
    modules = (import_module(found.name) for found in pkgutil.walk_packages(kibitz.kernels.__path__, "kibitz.kernels."))
    return list({value: None for module in modules for value in vars(module).values() if isinstance(value, Kernel)})


def whole_side_module() -> bytes:
    return side_module([each.signature for each in every_kernel()])
