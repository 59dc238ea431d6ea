"""How another program starts this very Memlens, from any folder and whatever its PATH."""

import shutil
import sys
import sysconfig
from importlib import metadata
from pathlib import Path

from app.translation import tr
from store.children import bundled_program
from store.errors import InvalidInputError

_HOME = Path(__file__).absolute().parents[3]


def own_command() -> tuple[str, ...]:
    if program := bundled_program():
        return (str(program),)
    name = "memlens.exe" if sys.platform == "win32" else "memlens"
    script = shutil.which(str(Path(sysconfig.get_path("scripts"), name)))
    return (script,) if script and _is_the_installed_one() else _through(sys.executable)


def own_command_without_console() -> tuple[str, ...]:
    """On Windows the usual command would leave a console window open."""
    if program := bundled_program(windowed=True):
        return (str(program),)
    windowed = Path(sys.executable).with_name("pythonw.exe")
    return _through(str(windowed)) if windowed.is_file() else own_command()


def require_lasting_place() -> None:
    """macOS runs an app from a random path until it is moved, and a disk image gets ejected."""
    path = program.as_posix() if (program := bundled_program()) else ""
    if "/AppTranslocation/" in path or path.startswith("/Volumes/Memlens"):
        raise InvalidInputError(
            tr(
                "Memlens is running from a temporary place, where agents would not find it again. "
                "Drag it into Applications, and open it from there. Nothing was changed."
            )
        )


def _through(python: str) -> tuple[str, ...]:
    # Without -P, ui/mcp would be found in place of the mcp library.
    return (python, "-P", str(_HOME / "ui" / "launch.py"))


def _is_the_installed_one() -> bool:
    try:
        installed = metadata.distribution("memlens")
    except metadata.PackageNotFoundError:
        return False
    editable_from = installed.read_text("direct_url.json") or ""
    return Path(str(installed.locate_file(""))) == _HOME or f'"{_HOME.as_uri()}"' in editable_from
