"""Every file of the site, by its address.

An address under `builds/` or `engine/` follows from the content, so no cache can mix two builds. Only `index.html` and
the service worker say which build is the present one.
"""

import hashlib
import json
import re
from pathlib import Path

from kibitz.games import kits, package_of
from kibitz.site.downloads import Files
from kibitz.site.licences import licences
from kibitz.site.packs import files_in, kibitz_pack, libraries_pack, runtime_pack
from kibitz.web.contents import CONTENTS, POLICY, page_contents, page_folders
from kibitz_models.progress import report_progress
from kibitz_models.schema import Json

STATIC = Path(__file__).with_name("static")
INDEX, SERVICE_WORKER = "index.html", "service-worker.js"
_HEAD = f"""<meta http-equiv="content-security-policy" content="{POLICY}">
  <meta name="referrer" content="no-referrer">
  <meta name="theme-color" content="#ffffff" media="(prefers-color-scheme: light)">
  <meta name="theme-color" content="#212429" media="(prefers-color-scheme: dark)">
  <link rel="manifest" href="manifest.json">
  <link rel="apple-touch-icon" href="icon-192.png">
  <title>"""


def sha256(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def fixed_files() -> Files:
    """Those whose addresses are the same in every build."""
    return files_in(STATIC / "root")


def _engine() -> tuple[Files, list[Json]]:
    """Its files, and what the page must know of each."""
    packs = {"runtime": runtime_pack, "libraries": libraries_pack, "kibitz": kibitz_pack}
    files, described = {}, []
    report_progress(0, len(packs), "the first build takes about two minutes")
    for done, (name, pack) in enumerate(packs.items(), 1):
        content = pack()
        report_progress(done, len(packs), f"packed: {name}")
        # Not .gz, which some servers unpack on the way.
        files[address := f"engine/{sha256(content)[:12]}-{name}.bin"] = content
        described.append({"address": address, "size": len(content), "sha256": sha256(content)})
    return files, described


def _worker() -> bytes:
    """As one file. WebKit fetches a worker's imports past the service worker, so they would fail with no network."""
    scripts = (STATIC / "worker" / f"{name}.js" for name in ("pack", "python", "image", "main"))
    return b"".join(re.sub(rb"(?m)^import [^;]*;", b"", script.read_bytes()) for script in scripts)


def page_files() -> Files:
    folders = page_folders() | {"static/site": STATIC / "site"}
    files = {f"{at}/{path}": content for at, folder in folders.items() for path, content in files_in(folder).items()}
    files["static/site/worker.js"] = _worker()
    return {path: content for path, content in files.items() if not path.startswith("static/docs.")}


def site_files() -> Files:
    """In the order in which to publish them: a visitor meets a build only once all of it is there."""
    (engine, described), page, fixed = _engine(), page_files(), fixed_files()
    contents = page_contents() | {"site": {"packs": described, "packages": list(map(package_of, kits()))}}
    page["static/licences.txt"] = licences()
    build = sha256(repr([page, contents, fixed, _HEAD]).encode())[:12]
    contents["site"]["build"] = build
    page[CONTENTS] = json.dumps(contents).encode()
    # All at once, and not each after the one that imports it.
    ahead = "".join(f'  <link rel="modulepreload" href="{path}">\n' for path in page if path.endswith(".js"))
    index = page.pop(f"static/{INDEX}").decode().replace("<title>", _HEAD).replace("</head>", f"{ahead}</head>")
    index = index.replace('"static/', f'"builds/{build}/static/')
    script = fixed.pop(SERVICE_WORKER)
    files = engine | {f"builds/{build}/{path}": content for path, content in page.items()} | fixed
    whole = {"build": build, "index": index, "digests": {path: sha256(content) for path, content in files.items()}}
    return files | {INDEX: index.encode(), SERVICE_WORKER: f"const SITE = {json.dumps(whole)};\n".encode() + script}
