"""The build itself. It runs in the bundle's environment."""

import os
import sys
from pathlib import Path

from bootstrap import console
from bootstrap.console import say
from bundling import icons
from bundling.preparing import INSTALLER, parse
from bundling.product import DIST, ICONS, RECIPES, WORK, app_folder
from bundling.tools import run


def main(arguments: list[str]) -> int:
    icons.draw_all(ICONS)
    say("Freezing the app. This takes a few minutes...")
    run(
        *(sys.executable, "-m", "PyInstaller", RECIPES / "memlens.spec"),
        *("--noconfirm", "--clean", "--log-level=WARN"),
        *("--distpath", DIST, "--workpath", WORK / "frozen"),
        # `--clean` would otherwise empty the cache that other projects' builds use.
        variables={**os.environ, "PYINSTALLER_CONFIG_DIR": str(WORK / "cache")},
    )
    made = [app_folder()]
    if not parse(arguments).app_only:
        say("Packing it...")
        made.append(INSTALLER.pack(app_folder()))
    for path in made:
        say(f"Made {path} ({_size(path) / 1e6:.0f} MB)")
    return 0


def _size(path: Path) -> int:
    return sum(one.lstat().st_size for one in (path, *path.rglob("*")))


if __name__ == "__main__":
    sys.exit(console.exit_status(main, sys.argv[1:]))
