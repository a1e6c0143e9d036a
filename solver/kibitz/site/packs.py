"""The engine's files, as the few compressed packs that `static/worker/pack.js` unpacks."""

import gzip
import json
import re
import tempfile
from importlib import import_module
from importlib.metadata import version
from pathlib import Path

from kibitz.games import kits, package_of
from kibitz.kernels.caching import kept
from kibitz.kernels.entries import SIDE_MODULE
from kibitz.kernels.webassembly import whole_side_module
from kibitz.site.downloads import PYODIDE, WHEELS, Files, npm_package, unzipped, wheel
from kibitz.site.programs import run

BYTECODE = Path(__file__).with_name("static") / "bytecode.cjs"
_RUNTIME = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")
# Large parts that nothing on a player's path imports.
_UNUSED = re.compile(
    r"(_pyrepl|dbm|multiprocessing|sqlite3|unittest|wsgiref|xmlrpc|pydantic/v1)/|(doctest|pdb|pydoc)\.py"
    r"|numpy/(f2py|fft|testing|linalg/lapack_lite.*|_pyinstaller|_core/(include|lib)|random/(lib|_examples))(/|$)"
    r"|.*(/tests/|_tests\.cpython|\.dist-info/(?!METADATA)|\.(pyi|pxd)$)"
)


def packed(files: Files) -> bytes:
    """The length of the index, the index of names and sizes as JSON, and then the files."""
    index = json.dumps([(name, len(files[name])) for name in sorted(files)]).encode()
    return gzip.compress(b"".join([len(index).to_bytes(4), index, *(files[name] for name in sorted(files))]), mtime=0)


def files_in(folder: Path) -> Files:
    found = (path for path in sorted(folder.rglob("*")) if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in found}


def _as_bytecode(files: Files, optimisation: int) -> Files:
    """Only Pyodide's own Python can compile for it."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for part, contents in (("pyodide", npm_package(PYODIDE)), ("files", files)):
            for path, content in contents.items():
                (folder / part / path).parent.mkdir(parents=True, exist_ok=True)
                (folder / part / path).write_bytes(content)
        run(["node", BYTECODE, str(optimisation)], folder, "node", "could not run Pyodide")
        return {path: content for path, content in files_in(folder / "files").items() if not path.endswith(".py")}


def _recipe() -> list[object]:
    return [PYODIDE, Path(__file__).read_bytes(), BYTECODE.read_bytes()]


def runtime_pack() -> bytes:
    def make() -> bytes:
        package = npm_package(PYODIDE)
        return packed({f"pyodide-runtime/{name}": package[name] for name in _RUNTIME})

    return kept("runtime", _recipe(), make)


def libraries_pack() -> bytes:
    def make() -> bytes:
        archives = [unzipped(npm_package(PYODIDE)["python_stdlib.zip"]), *map(wheel, WHEELS)]
        used = {path: content for files in archives for path, content in files.items() if not _UNUSED.match(path)}
        return packed(_as_bytecode(used, optimisation=2))

    return kept("libraries", [*_recipe(), WHEELS], make)


def kibitz_pack() -> bytes:
    """With any game that is registered from outside."""
    packages = sorted({"kibitz_models", *(package_of(kit).split(".")[0] for kit in kits())})
    files = {
        f"{package}/{path}": content
        for package in packages
        for path, content in files_in(Path(import_module(package).__path__[0])).items()
        if not {"static", "__pycache__"} & set(path.split("/"))
    }
    of_kernels = [item for item in files.items() if item[0].startswith(("kibitz/kernels/", "kibitz_models/"))]
    kernels = {
        f"kibitz/kernels/{SIDE_MODULE.name}": kept("kernels", [version("numba"), *of_kernels], whole_side_module)
    }
    return kept("kibitz", [*_recipe(), files, kernels], lambda: packed(_as_bytecode(files, optimisation=0) | kernels))
