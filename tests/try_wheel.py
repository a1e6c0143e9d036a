"""`make wheel`: installs a wheel in a new environment, and uses it from outside the checkout.

Given a pip requirement, such as a git URL, it tries that instead.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import urllib.request
from pathlib import Path

ROOT = Path(__file__).parent.parent


def output_of(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, **options).stdout


def use(folder):
    kibitz = folder / "env" / "bin" / "kibitz"
    shutil.copytree(ROOT / "examples", folder / "mine")
    os.chdir(folder / "mine")
    assert json.loads(output_of(kibitz, "score", "12 15 16 33 34 35 24 55", "--json"))["score"] == 19
    assert json.loads(output_of(kibitz, "hint", "table.txt", "--playouts", "100", "--json"))["moves"]
    assert "Tyrannosaurus" in output_of(kibitz, "deck")
    assert "Long Neck" in output_of(kibitz, "deck", "my-cards.csv")
    assert "Brumvale" in output_of(kibitz, "deck", ROOT / "tests" / "cases" / "decks" / "libreoffice.ods")
    output_of(kibitz, "puzzle", "quartex-points", "--grade", "easy", "--count", "2", "--workers", "1", "--pdf", "b.pdf")
    output_of(kibitz, "puzzle", "Q1E-JAFHTPKWM8E19", "--link", "https://example.org", "--panel", "p.png")
    assert (Path("b.pdf").read_bytes()[:4], Path("p.png").read_bytes()[1:4]) == (b"%PDF", b"PNG")
    assert "plan-s0-g01-1" in output_of(
        kibitz, "bench", "--solver", "cpsat", "--only", "plan", "--count", "1", "--json"
    )
    for request in ({"command": "score", "hand": "12"}, {"command": "fill", "shape": "1x1"}):
        Path("request.json").write_text(json.dumps(request))
        assert "solve" in output_of(kibitz, "export", "request.json", "--format", "mzn")
    lacking = subprocess.run([kibitz, "arena", "ismcts"], capture_output=True, text=True)
    assert 'pip install ".[openspiel]"' in lacking.stderr
    if os.environ.get("KIBITZ_NEED_PYODIDE") or all(map(shutil.which, ("npm", "wasm-ld"))):
        output_of(kibitz, "site", "site")
        [licences] = Path("site").rglob("licences.txt")
        assert (ROOT / "LICENSE").read_text().strip() in licences.read_text()
        static = ROOT / "solver" / "kibitz" / "site" / "static"
        for file in (*static.glob("site/*"), *static.glob("root/**/*.*")):
            assert any(Path("site").rglob(file.name)), file
    with subprocess.Popen([kibitz, "serve", "--port", "0"], stdout=subprocess.PIPE, text=True) as server:
        try:
            address = server.stdout.readline().split()[3]
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            games = (ROOT / "solver" / "kibitz" / "games").glob("*/static")
            folders = {f"games/{static.parent.name.replace('_', '-')}/": static for static in games}
            for prefix, static in (folders | {"": ROOT / "solver" / "kibitz" / "web" / "static"}).items():
                for file in static.rglob("*.*"):
                    assert (
                        direct.open(f"{address}static/{prefix}{file.relative_to(static)}").read() == file.read_bytes()
                    )
            assert b"<title>Kibitz" in direct.open(address).read()
        finally:
            server.terminate()


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        if not (wanted := sys.argv[1:]):
            output_of(sys.executable, "-m", "build", "--outdir", folder, ROOT)
            wanted = list(folder.glob("*.whl"))
        output_of(sys.executable, "-m", "venv", folder / "env")
        output_of(
            folder / "env" / "bin" / "pip",
            "install",
            "--no-compile",
            "--constraint",
            ROOT / "constraints.txt",
            *wanted,
        )
        use(folder)
        os.chdir(ROOT)
    print("The installed package works.")


if __name__ == "__main__":
    main()
