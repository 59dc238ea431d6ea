"""What goes into the bundle beyond what PyInstaller finds by itself, and what stays out."""

import re
from collections.abc import Iterator
from pathlib import Path, PurePath

from bootstrap.environment import CHECKOUT
from bundling.product import SETTINGS

_WHEEL = SETTINGS["tool"]["hatch"]["build"]["targets"]["wheel"]
# Alembic reads these as source files.
_MIGRATIONS = ("store/migrations/env.py", "store/migrations/versions/")

# Imported by name, or from compiled code.
HIDDEN_MODULES = [
    # Combining a key with a modifier needs it, and PyInstaller adds it only beside all of PySide6.
    "PySide6.support.deprecated",
    "sqlalchemy.dialects.sqlite.pysqlcipher",
]
HIDDEN_PACKAGES = ["detect_secrets.plugins", "keyring.backends"]

QT_MODULES = {"Core", "DBus", "Gui", "Svg", "Widgets"}
_QT_LIBRARIES = {*QT_MODULES, "WaylandClient", "WlShellIntegration", "XcbQpa"}
# Accessibility is no plugin: it is part of Gui and of each platform, and on Linux needs DBus.
_QT_PLUGINS = re.compile(
    r"platforms/(lib)?q(xcb|wayland|offscreen|cocoa|windows)\."
    r"|imageformats/(lib)?qsvg\."
    r"|platforminputcontexts/lib(compose|ibus)"
    r"|(iconengines|platformthemes|styles|wayland-decoration-client|wayland-shell-integration)/"
)

# Libraries mention these, but on no path that Memlens takes.
UNUSED_MODULES = [
    *("PySide6.QtNetwork", "PySide6.QtOpenGL", "PySide6.QtOpenGLWidgets", "PySide6.QtTest"),
    *("hf_xet", "fsspec", "google", "onnxruntime.tools", "onnxruntime.transformers"),
    *("pygments", "setuptools", "pkg_resources", "tkinter", "curses", "pydoc_data"),
    # It would link the bundle to a library under the GPL.
    "readline",
]


def own_modules() -> list[str]:
    """Every one, as commands and child processes are loaded by name."""
    return [
        ".".join(path.with_suffix("").parts).removesuffix(".__init__")
        for path in _package_files()
        if _is_module(path)
    ]


def own_data() -> dict[str, Path]:
    """By their place in the bundle, the wheel's files that are not modules."""
    data = {path.as_posix(): CHECKOUT / path for path in _package_files() if not _is_module(path)}
    for source, place in _WHEEL["force-include"].items():
        for file in _files_in(CHECKOUT / source):
            data[PurePath(place, file.relative_to(CHECKOUT / source)).as_posix()] = file
    return data


def is_used(place: str) -> bool:
    """False for the parts of Qt that the window does without."""
    path = PurePath(place).as_posix()
    if plugin := re.match(r"PySide6/(?:Qt/)?plugins/(.*)", path):
        return bool(_QT_PLUGINS.match(plugin[1]))
    if translation := re.match(r"PySide6/(?:Qt/)?translations/(.*)", path):
        return translation[1].startswith("qtbase_")
    if library := re.match(r"(?:PySide6/(?:Qt/lib/)?)?(?:lib)?Qt6?([A-Z]\w*)", path):
        return library[1] in _QT_LIBRARIES
    return not path.endswith("opengl32sw.dll")


def _is_module(path: Path) -> bool:
    return path.suffix == ".py" and not path.as_posix().startswith(_MIGRATIONS)


def _package_files() -> Iterator[Path]:
    for package in _WHEEL["packages"]:
        yield from (file.relative_to(CHECKOUT) for file in _files_in(CHECKOUT / package))


def _files_in(path: Path) -> Iterator[Path]:
    for file in sorted((path, *path.rglob("*"))):
        if file.is_file() and "__pycache__" not in file.parts and not file.name.startswith("."):
            yield file
