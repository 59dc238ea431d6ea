"""What the app is called and where it is built. Its version comes from pyproject.toml."""

import re
import sys
import tomllib
from pathlib import Path

from bootstrap.environment import CHECKOUT

SETTINGS = tomllib.loads((CHECKOUT / "pyproject.toml").read_text(encoding="utf-8"))
VERSION: str = SETTINGS["project"]["version"]
SUMMARY: str = SETTINGS["project"]["description"]

NAME = "Memlens"
# Systems want a reversed domain, and the project has none.
IDENTIFIER = "local.memlens.Memlens"
PROGRAM = "memlens"
# Not "Memlens", which is the same name on the disks of macOS and Windows.
WINDOWED_PROGRAM = "memlens-window"

RECIPES = Path(__file__).parent
WORK = CHECKOUT / "build" / "bundle"
DIST = CHECKOUT / "dist"
NOTICES = WORK / "THIRD-PARTY-NOTICES.txt"
ICONS = WORK / "icons"
ICON = CHECKOUT / "resources" / "icons" / "memlens.svg"


def app_folder() -> Path:
    return DIST / (f"{NAME}.app" if sys.platform == "darwin" else PROGRAM)


def version_numbers(version: str = VERSION) -> tuple[int, ...]:
    """Three numbers, for the systems that take no "rc1"."""
    release = re.findall(r"\d+", re.split(r"[^\d.]", version)[0])
    return tuple(map(int, [*release, "0", "0"][:3]))
