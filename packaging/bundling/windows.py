"""Packs the app as an installer for one user, with Inno Setup."""

import os
import shutil
from pathlib import Path

from bootstrap.console import SetupError
from bundling.product import DIST, ICONS, NAME, NOTICES, RECIPES, VERSION, WORK, version_numbers
from bundling.tools import run


def require_tools() -> None:
    _compiler()


def program_options(name: str) -> dict[str, str]:
    resource = WORK / f"{name}-version.txt"
    resource.write_text(version_resource(name), encoding="utf-8")
    return {"icon": str(ICONS / "memlens.ico"), "version": str(resource)}


def version_resource(name: str) -> str:
    """In the notation that PyInstaller reads. 0409 and 04B0 are US English and Unicode."""
    numbers = (*version_numbers(), 0)
    fields = {
        "ProductName": NAME,
        "ProductVersion": VERSION,
        "FileDescription": NAME,
        "FileVersion": VERSION,
        "InternalName": name,
        "OriginalFilename": f"{name}.exe",
    }
    strings = ", ".join(f"StringStruct({key!r}, {value!r})" for key, value in fields.items())
    return (
        f"VSVersionInfo(ffi=FixedFileInfo(filevers={numbers}, prodvers={numbers}), kids=["
        f"StringFileInfo([StringTable('040904B0', [{strings}])]), "
        "VarFileInfo([VarStruct('Translation', [0x0409, 0x04B0])])])"
    )


def definitions(app: Path, installer: Path) -> dict[str, object]:
    """What the installer's script leaves open."""
    return {
        "Version": VERSION,
        "Numbers": ".".join(map(str, version_numbers())),
        "App": app,
        "Icon": ICONS / "memlens.ico",
        "Notices": NOTICES,
        "OutputFolder": installer.parent,
        "OutputName": installer.stem,
    }


def pack(app: Path) -> Path:
    installer = DIST / f"{NAME}-{VERSION}-setup.exe"
    defined = [f"/D{name}={value}" for name, value in definitions(app, installer).items()]
    run(_compiler(), "/Q", *defined, RECIPES / "memlens.iss")
    return installer


def _compiler() -> str:
    homes = [Path(os.environ.get(name, "")) for name in ("PROGRAMFILES(X86)", "PROGRAMFILES")]
    homes.append(Path(os.environ.get("LOCALAPPDATA", ""), "Programs"))
    installed = (str(file) for home in homes for file in home.glob("Inno Setup */ISCC.exe"))
    if found := shutil.which("ISCC") or next(installed, None):
        return found
    raise SetupError(
        "The installer needs Inno Setup 6.3 or newer. Run this and try again, or pass "
        "--app-only:\n\n    winget install JRSoftware.InnoSetup\n"
    )
