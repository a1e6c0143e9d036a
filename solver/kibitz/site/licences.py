"""The licences of all that the site carries, as one text."""

import json
import re
from importlib.metadata import files

from kibitz.site.downloads import LICENCE_TEXTS, PYODIDE, WHEELS, npm_package, wheel

# Pyodide's package holds no licence, for itself or for what is linked into it.
_IN_THE_RUNTIME = (
    (f"Pyodide {PYODIDE.version}, with hiwire", "the Pyodide contributors and Mozilla", "MPL-2.0"),
    ("Python 3.14", "the Python Software Foundation", "Python-2.0.1"),
    ("Emscripten", "the Emscripten authors", "MIT"),
    ("musl", "Rich Felker and others", "MIT"),
    ("libffi", "Anthony Green, Red Hat and others", "MIT"),
    ("Expat", "Thai Open Source Software Center, Clark Cooper and the Expat maintainers", "MIT"),
    ("HACL*", "INRIA, CMU, Microsoft and the HACL* contributors", "MIT"),
    ("libc++ and compiler-rt, with the LLVM exception", "the LLVM Project", "Apache-2.0"),
    ("libmpdec", "Stefan Krah", "BSD-2-Clause"),
    ("Zstandard", "Meta Platforms and affiliates", "BSD-3-Clause"),
    ("zlib", "Jean-loup Gailly and Mark Adler", "Zlib"),
    ("bzip2", "Julian Seward", "bzip2-1.0.6"),
)
_RUNTIME_NOTE = (
    "Pyodide is unchanged, and its source is at https://github.com/pyodide/pyodide. Its SQLite and liblzma are in the "
    "public domain.\nThe Python libraries are compiled to bytecode, and their tests and unused parts are left out."
)
_IS_LICENCE = re.compile(r".*\.dist-info/(licenses/|LICEN[CS]E)")


def licences() -> bytes:
    own = [file.read_text() for file in files("kibitz") or () if file.name == "LICENSE"]
    parts = [f"{name}: copyright {holder}, under {licence}." for name, holder, licence in _IN_THE_RUNTIME]
    sections = {"Kibitz, under the MIT licence": "".join(own), "The runtime": "\n".join([*parts, "", _RUNTIME_NOTE])}
    texts = npm_package(LICENCE_TEXTS)
    for _, _, licence in _IN_THE_RUNTIME:
        sections[licence] = json.loads(texts[f"licenses/{licence}.json"])["licenseText"]
    for pin in WHEELS:
        for path, content in wheel(pin).items():
            if _IS_LICENCE.match(path):
                sections[f"{pin.name} {pin.version}: {path.partition('/')[2]}"] = content.decode()
    # A plain server names no encoding for text, and the mark then does.
    return "\n\n".join(f"== {title} ==\n\n{text.strip()}" for title, text in sections.items()).encode("utf-8-sig")
