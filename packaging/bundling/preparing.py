"""bundle.py: get the tools ready, then build inside an environment that holds nothing else."""

import argparse
import subprocess
import sys

from bootstrap import qt_support
from bootstrap.environment import Environment, tool_variables
from bundling import debian, macos, windows
from bundling.product import WORK

# Each has require_tools() and pack().
INSTALLER = {"darwin": macos, "win32": windows}.get(sys.platform, debian)


def parse(arguments: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="bundle.py", description="Build the app and this system's installer into dist/."
    )
    parser.add_argument("--app-only", action="store_true", help="make no .deb, .dmg or setup.exe")
    return parser.parse_args(arguments)


def main(arguments: list[str]) -> int:
    if not parse(arguments).app_only:
        INSTALLER.require_tools()
    environment = Environment(folder=WORK / ".venv", extras="bundle,semantic")
    environment.prepare(dev=False)
    python = environment.program("python")
    if sys.platform == "linux":
        # PyInstaller loads Qt, and the .deb's dependencies are read from the libraries found.
        for platform in ("xcb", "wayland"):
            qt_support.provide(python, [platform])
    return subprocess.call(
        [python, "-m", "bundling.building", *arguments],
        cwd=environment.checkout / "packaging",
        env=tool_variables(),
    )
