"""The machine that a figure was measured on."""

import platform
from functools import cache
from importlib.metadata import version

import psutil
from llvmlite.binding import get_host_cpu_name

from kibitz.search.query import core_count
from kibitz_models.errors import counted


@cache
def describe_machine() -> str:
    system = f"{platform.system()} {platform.machine()} ({get_host_cpu_name()})"
    size = f"{counted(core_count(), 'core')}, {psutil.virtual_memory().total / 2**30:.0f} GB"
    return f"{system}, {size}, Python {platform.python_version()}, Kibitz {version('kibitz')}"
