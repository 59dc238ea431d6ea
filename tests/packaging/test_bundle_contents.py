"""What the recipe puts into a bundle, against the tree and the installed libraries."""

import re
import subprocess
import sys
from importlib import metadata, util
from pathlib import Path

import pytest

from bootstrap.environment import CHECKOUT
from bundling import contents
from ui.cli.root import CATALOGUE

SOURCES = [path for top in ("app", "store", "ui") for path in (CHECKOUT / top).rglob("*.py")]


def test_modules_that_are_loaded_by_name_are_included():
    commands = {f"ui.cli.commands.{module}" for module in CATALOGUE}
    children = {"store.inspection.file_scan", "ui.cli.detaching", "ui.desktop.display_trial"}
    assert commands | children | {"resources", "resources.words"} <= set(contents.own_modules())
    assert all(map(util.find_spec, contents.HIDDEN_MODULES + contents.HIDDEN_PACKAGES))


def test_migrations_resources_and_the_manual_are_included_as_files():
    data = contents.own_data()
    migrations = [*(CHECKOUT / "store/migrations/versions").glob("0*.*")]
    assert {path.suffix for path in migrations} == {".py", ".sql"}
    for path in (*migrations, CHECKOUT / "store/migrations/env.py"):
        assert data[path.relative_to(CHECKOUT).as_posix()] == path
    assert data["resources/icons/memlens.svg"].is_file()
    assert data["resources/manual/README.md"] == CHECKOUT / "README.md"
    assert data["resources/manual/docs/pictures/browse.png"].is_file()
    assert not [place for place in data if "__pycache__" in place]


def test_nothing_that_memlens_imports_is_left_out():
    text = "\n".join(path.read_text(encoding="utf-8") for path in SOURCES)
    imported = set(re.findall(r"(?m)^\s*(?:from|import) ([\w.]+)", text))
    qt = {name.removeprefix("PySide6.Qt") for name in imported if name.startswith("PySide6.")}
    assert "Widgets" in qt and qt <= contents.QT_MODULES
    unused = tuple(f"{name}." for name in contents.UNUSED_MODULES)
    assert [name for name in imported if f"{name}.".startswith(unused)] == []


def test_the_libraries_load_without_what_is_left_out():
    code = f"""
import sys
sys.modules.update(dict.fromkeys({contents.UNUSED_MODULES}))
import alembic.command, keyring, onnxruntime, qtawesome, tokenizers, ui.mcp.server
from huggingface_hub import get_session, hf_hub_url
"""
    subprocess.run([sys.executable, "-c", code], cwd=CHECKOUT, check=True)


@pytest.mark.parametrize(
    ("place", "used"),
    [
        ("PySide6/Qt/plugins/platforms/libqcocoa.dylib", True),
        ("PySide6/plugins/platforms/qwindows.dll", True),
        ("PySide6/Qt/plugins/imageformats/libqsvg.so", True),
        ("PySide6/Qt/plugins/platforminputcontexts/libibusplatforminputcontextplugin.so", True),
        ("PySide6/Qt/plugins/platforminputcontexts/libqtvirtualkeyboardplugin.so", False),
        ("PySide6/Qt/plugins/platforms/libqvnc.so", False),
        ("PySide6/Qt/translations/qtbase_da.qm", True),
        ("PySide6/Qt/translations/qt_help_da.qm", False),
        ("PySide6/Qt6Widgets.dll", True),
        ("PySide6/Qt/lib/QtGui.framework/Versions/A/QtGui", True),
        ("PySide6/Qt/lib/QtQml.framework/Versions/A/QtQml", False),
        ("libQt6Quick.so.6", False),
        ("qtawesome/fonts/phosphor-1.3.0.ttf", True),
    ],
)
def test_which_parts_of_qt_stay(place, used):
    assert contents.is_used(place) is used


@pytest.mark.skipif(sys.platform != "linux", reason="It reads ELF files")
def test_no_part_of_qt_that_stays_needs_one_that_goes():
    kept = [
        str(file.locate())
        for file in metadata.files("PySide6-Essentials")
        if re.match(r"PySide6/Qt/(lib|plugins)/.*\.so", str(file)) and contents.is_used(str(file))
    ]
    listing = subprocess.run(["ldd", *kept], capture_output=True, text=True).stdout
    needed = set(re.findall(r"(libQt6\S+) =>", listing))
    assert "libQt6XcbQpa.so.6" in needed
    assert needed <= {Path(file).name for file in kept}
