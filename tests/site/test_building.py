"""`tablejudge site`: what it writes, what it keeps, and how it fails."""

import json
import re
import shutil
import sys
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image
from support.command import run
from support.site import built_site, version_of

from tablejudge.errors import BadInput
from tablejudge.files.pack_data import pack_data
from tablejudge.files.packs import built_in_packs, load_pack
from tablejudge.site import parts
from tablejudge.site.archives import cached, read_folder, untarred, unzipped
from tablejudge.site.building import laid_out, write_site
from tablejudge.site.parts import GEOS, WHEELS, fetch
from tablejudge.site.parts import run as run_program


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return built_site(tmp_path_factory)


@pytest.fixture
def empty_cache(monkeypatch, tmp_path):
    monkeypatch.setenv("TABLEJUDGE_SITE_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def small_site(words):
    return laid_out({"index.html": b"<title></title>", "main.js": words}, {"licences/a.txt": words})


def test_every_link_is_relative_and_leads_to_a_file(site):
    links = re.findall(r'(?:href|src)="([^"]+)"', (site / "index.html").read_text("utf-8"))
    links += re.findall(r'from "(.+)"', (site / "tablejudge.js").read_text())
    assert f"{version_of(site)}/main.js" in links
    assert [link for link in links if link[0] == "/" or not (site / link).is_file()] == []


def test_the_runtime_is_compiled_and_holds_nothing_of_the_server(site):
    runtime = site / version_of(site) / "runtime"
    listed = json.loads((runtime / "parts.json").read_bytes())
    assert listed["bytes"] == {name: (runtime / name).stat().st_size for name in listed["bytes"]}
    assert {"charset_normalizer": "files.bin", "fontTools": "pictures.bin"}.items() < listed[
        "modules"
    ].items()
    core = untarred((runtime / "core.bin").read_bytes())
    assert {"tablejudge/site/inside.pyc", "tablejudge/packs/netepic.yaml"} < core.keys()
    unwanted = r"\.(py|m?js|ttf)$|judge/(cli/|web/(server|workers)|site/(?!inside|__init__))|x86"
    assert [path for path in core if re.search(unwanted, path)] == []


def test_the_packs_are_json_and_say_what_their_yaml_does(site, tmp_path):
    core = untarred((site / version_of(site) / "runtime/core.bin").read_bytes())
    for name in built_in_packs():
        (tmp_path / f"{name}.json").write_bytes(core[f"tablejudge/packs/{name}.yaml"])
        assert json.loads((tmp_path / f"{name}.json").read_bytes())
        shipped, own = load_pack(f"{name}.json", tmp_path), load_pack(name)
        assert pack_data(shipped, own.units) == pack_data(own, own.units)


def test_icons_have_their_sizes_and_those_that_get_cropped_are_opaque(site):
    icons = json.loads((site / "manifest.webmanifest").read_bytes())["icons"]
    for icon in [*icons, {"src": "apple-touch-icon.png", "sizes": "180x180", "purpose": ""}]:
        image = Image.open(BytesIO((site / icon["src"]).read_bytes())).convert("RGBA")
        assert f"{image.width}x{image.height}" == icon["sizes"]
        assert (image.getchannel("A").getextrema()[0] == 255) == (icon["purpose"] != "any")
        assert (0x27, 0x54, 0x8F, 255) in [colour for _, colour in image.getcolors(100_000)]


def test_every_part_has_its_licence(site):
    index = (site / "licences/index.txt").read_text()
    assert all(f"{part.name} {part.version}\n" in index for part in (GEOS, *WHEELS))
    texts = {
        name: (site / "licences" / name).read_bytes() for name in re.findall(r"\S+\.txt", index)
    }
    assert min(map(len, texts.values())) > 1000
    assert b"LESSER GENERAL PUBLIC" in texts["geos-wasm.txt"]
    assert b"Mozilla Public License" in texts["Pyodide.txt"]
    assert b"PYTHON SOFTWARE FOUNDATION" in texts["Python.txt"]


def test_what_is_compiled_into_a_part_has_its_notice(site):
    def named(file):
        text = (site / "licences" / file).read_text("utf-8")
        return set(re.split(r",\s", ", ".join(re.findall(r"(?ms)^==== (.+?) ====$", text))))

    assert {"zstd", "libffi", "Expat", "mpdecimal", "bzip2"} < named("C-libraries.txt")
    assert {"Emscripten", "musl"} < named("Emscripten.txt")
    wheel = unzipped(parts.fetch(next(each for each in WHEELS if each.name == "pydantic-core")))
    (bill,) = (json.loads(content) for path, content in wheel.items() if "/sboms/" in path)
    crates = {crate["name"] for crate in bill["components"] if crate["scope"] == "required"}
    assert "pyo3" in crates and crates - named("Rust-crates.txt") == set()


def test_a_second_build_is_the_same_and_runs_no_other_program(site, tmp_path, monkeypatch):
    monkeypatch.setattr("subprocess.run", lambda command, **_: pytest.fail(f"ran {command}"))
    assert run("site", tmp_path / "new" / "site").code == 0
    assert read_folder(tmp_path / "new" / "site") == read_folder(site)


def test_a_site_replaces_an_earlier_one_and_spares_hidden_files_and_the_domain(tmp_path):
    for name in (".gitignore", "CNAME"):
        (tmp_path / name).write_text("mine")
    for words in (b"old", b"old", b"new"):
        write_site(tmp_path, small_site(words))
    assert read_folder(tmp_path) | {".nojekyll": b""} == small_site(b"new") | {"CNAME": b"mine"}
    assert {path.name for path in tmp_path.glob(".*")} == {".gitignore", ".nojekyll"}


@pytest.mark.parametrize(
    ("is_site", "name"), [(False, "index.html"), (False, "sw.js"), (True, "army.yaml")]
)
def test_a_folder_with_other_files_is_left_alone(tmp_path, is_site, name):
    if is_site:
        write_site(tmp_path, small_site(b"old"))
    (tmp_path / name).write_text("mine")
    before = read_folder(tmp_path)
    ran = run("site", tmp_path)
    assert ran.code == 2
    assert f"holds '{name}'" in ran.err and "empty folder" in ran.err
    assert read_folder(tmp_path) == before
    assert "cannot be written" in run("site", tmp_path / name).err


def test_a_write_that_fails_leaves_things_as_they_were(tmp_path):
    write_site(tmp_path / "old", small_site(b"old"))
    before = sorted(tmp_path.rglob("*")), read_folder(tmp_path)
    for folder in (tmp_path / "old", tmp_path / "new" / "site"):
        with pytest.raises(BadInput, match="cannot be written"):
            write_site(folder, small_site(b"new") | {"licences/" + "long" * 99: b""})
    assert (sorted(tmp_path.rglob("*")), read_folder(tmp_path)) == before


def test_without_npm_the_mend_is_named(empty_cache, tmp_path, monkeypatch):
    monkeypatch.setattr(shutil, "which", lambda name: None)
    monkeypatch.setattr(parts, "run", lambda *_: None)
    ran = run("site", tmp_path / "site")
    assert (ran.code, "Install Node.js" in ran.err) == (2, True)
    assert list(tmp_path.iterdir()) == []


def test_a_download_with_the_wrong_hash_is_not_kept(empty_cache, monkeypatch):
    monkeypatch.setattr(parts, "run", lambda _, folder, *__: (folder / "a.whl").write_text("?"))
    with pytest.raises(BadInput, match=r"pydantic .* wrong SHA-256.* Clear pip's cache"):
        fetch(WHEELS[0])
    assert not empty_cache.exists()


def test_a_program_that_fails_is_quoted_in_one_line():
    command = [sys.executable, "-c", "exit('noise\\nERROR: no route\\nmore noise')"]
    with pytest.raises(BadInput, match=r"^No part \(ERROR: no route\)\. Connect\.$"):
        run_program(command, Path(), "No part", "Connect.")


def test_a_damaged_cache_heals_and_an_old_entry_goes(empty_cache):
    assert cached("kind", "key", lambda: b"first") == cached("kind", "key", pytest.fail)
    entry = empty_cache / "kind" / "key"
    entry.write_bytes(entry.read_bytes()[:-1])
    assert cached("kind", "key", lambda: b"again") == cached("kind", "key", pytest.fail) == b"again"
    for number in range(20):
        cached("kind", str(number), bytes)
    assert len(list(entry.parent.iterdir())) == 8
