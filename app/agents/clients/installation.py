"""How another program starts this very Memlens, from any folder and whatever its PATH."""

import shutil
import sys
import sysconfig
from importlib import metadata
from pathlib import Path

_HOME = Path(__file__).absolute().parents[3]


def own_command() -> tuple[str, ...]:
    if getattr(sys, "frozen", False):
        return (sys.executable,)
    name = "memlens.exe" if sys.platform == "win32" else "memlens"
    script = shutil.which(Path(sysconfig.get_path("scripts"), name))
    return (str(script),) if script and _is_the_installed_one() else _through(sys.executable)


def own_command_without_console() -> tuple[str, ...]:
    """On Windows the usual command would leave a console window open."""
    windowed = Path(sys.executable).with_name("pythonw.exe")
    return _through(str(windowed)) if windowed.is_file() else own_command()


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
