"""`kibitz site`: what it writes, what it refuses, and what it leaves alone."""

import json
import re
import shutil
import subprocess
import sys

import pytest

from kibitz.site import downloads, folder
from kibitz.site.packs import files_in
from kibitz_models.errors import KibitzError

FIRST = {"engine/1.bin": b"engine", "builds/1/main.js": b"one", "index.html": b"first"}
SECOND = {"engine/1.bin": b"engine", "builds/2/main.js": b"two", "index.html": b"second"}


@pytest.fixture
def build(monkeypatch, tmp_path):
    monkeypatch.setattr(folder, "check_programs", lambda: None)

    def write(files):
        monkeypatch.setattr(folder, "site_files", lambda: files)
        folder.write_site(tmp_path)
        return {name: content for name, content in files_in(tmp_path).items() if folder.LEDGER not in name}

    return write


def test_a_build_takes_the_place_of_the_one_before_and_spares_all_else(build, tmp_path):
    (tmp_path / "CNAME").write_bytes(b"mine")
    build(FIRST | {"builds/1/edited.js": b"ours", "builds/0/gone.js": b""})
    (tmp_path / "builds" / "1" / "edited.js").write_bytes(b"mine")
    assert build(SECOND) == SECOND | {"CNAME": b"mine", "builds/1/edited.js": b"mine"}
    assert not (tmp_path / "builds" / "0").exists()


@pytest.mark.parametrize("name", ["index.html", "manifest.json", "docs/index.html", "builds/2/main.js", folder.LEDGER])
@pytest.mark.parametrize("is_rebuild", [False, True])
def test_a_file_that_the_user_wrote_or_changed_is_never_replaced(build, tmp_path, name, is_rebuild):
    if is_rebuild:
        build(FIRST)
    (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
    (tmp_path / name).write_bytes(b"mine")
    before = files_in(tmp_path)
    with pytest.raises(KibitzError, match=f"{name}: is a file that .* would be replaced"):
        build(SECOND)
    assert {name: content for name, content in files_in(tmp_path).items() if not name.endswith(".lock")} == {
        name: content for name, content in before.items() if not name.endswith(".lock")
    }


def test_a_build_that_is_cut_short_leaves_the_one_before_whole_and_can_be_run_again(build, tmp_path, monkeypatch):
    build(FIRST)
    write = folder.write_atomically

    def interrupted(path, content):
        if path.name == "index.html":
            raise KeyboardInterrupt
        write(path, content)

    with monkeypatch.context() as patched:
        patched.setattr(folder, "write_atomically", interrupted)
        with pytest.raises(KeyboardInterrupt):
            build(SECOND)
    assert files_in(tmp_path).items() >= FIRST.items()
    assert build(SECOND) == SECOND


def test_every_program_that_is_lacking_is_named_before_any_work(tmp_path):
    command = [sys.executable, "-m", "kibitz", "site", tmp_path / "site"]
    done = subprocess.run(command, env={"PATH": str(tmp_path)}, capture_output=True, text=True)
    assert done.returncode == 2
    assert re.fullmatch(
        r"kibitz: building the site needs Node.js with npm .*, and the linker wasm-ld .*\n", done.stderr
    )
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("script", "fault"),
    [
        ("open('it.tgz', 'w').write('tampered')", "is not the file that Kibitz pins"),
        ("exit('no route to host')", "could not be downloaded: no route to host"),
    ],
)
def test_a_download_that_fails_or_differs_from_its_pin_is_refused(script, fault):
    with pytest.raises(KibitzError, match=f"^nothing 1: .*{fault}"):
        downloads._fetched(downloads.Pin("nothing", "1", "0" * 64), sys.executable, "-c", script)


def test_the_site_is_small_names_no_other_origin_and_carries_its_licences(built_site):
    files = files_in(built_site)
    assert sum(map(len, files.values())) <= 16_000_000
    code = b"".join(content for name, content in files.items() if name.endswith((".js", ".css", ".html", ".json")))
    assert set(re.findall(rb"https?://[\w.]+", code)) == {b"http://www.w3.org"}  # The name of SVG.
    [licences] = (content.decode() for name, content in files.items() if name.endswith("licences.txt"))
    for name in (*(f"== {pin.name} " for pin in downloads.WHEELS), "Mozilla Public License", "PYTHON SOFTWARE"):
        assert name in licences
    assert "Permission is hereby granted" in licences.partition("== The runtime")[0]
    assert all(icon["src"] in files for icon in json.loads(files["manifest.json"])["icons"])


def test_the_worker_imports_no_file_which_webkit_could_not_fetch_offline(built_site):
    [worker] = built_site.glob("builds/*/static/site/worker.js")
    assert "function startFrom" in worker.read_text()
    assert not re.search(r"""\b(from |import\()["']""", worker.read_text())


def test_building_again_changes_nothing(built_site, tmp_path):
    again = shutil.copytree(built_site, tmp_path / "again")
    folder.write_site(again)
    assert files_in(again) == files_in(built_site)
