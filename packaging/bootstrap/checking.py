"""check.py: run every check, whichever of them fail, then say which did."""

import os
import subprocess
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

from bootstrap import qt_support
from bootstrap.console import SetupError, say
from bootstrap.environment import Environment, tool_variables


def main(pytest_arguments: list[str]) -> int:
    environment = Environment()
    environment.prepare(dev=True)
    program = environment.program
    failed: list[str] = []
    if sys.platform == "linux":
        try:
            qt_support.provide(program("python"), ["offscreen"])
        except SetupError as error:
            # The linters need no Qt, so they still have their turn.
            failed.append(f"Qt's libraries. {error}")
    steps = {
        "ruff check": [program("ruff"), "check"],
        "ruff format": [program("ruff"), "format", "--check"],
        "mypy": [program("mypy")],
        "import-linter": [program("lint-imports")],
    }
    if failed:
        failed.append("pytest, which cannot start without them")
    else:
        steps["pytest"] = [program("pytest"), "-n", "auto", "--maxprocesses=8", *pytest_arguments]
    failed = run_steps(steps, environment.checkout, headless_variables(environment)) + failed
    say("")
    for step in failed:
        say(f"FAILED: {step}")
    if not failed:
        say("All checks passed.")
    return 1 if failed else 0


def headless_variables(environment: Environment) -> dict[str, str]:
    variables = tool_variables()
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORMTHEME", "QT_STYLE_OVERRIDE"):
        variables.pop(name, None)
    variables["QT_QPA_PLATFORM"] = "offscreen"
    programs = str(Path(environment.program("python")).parent)
    variables["PATH"] = os.pathsep.join([programs, variables.get("PATH", os.defpath)])
    return variables


def run_steps(
    steps: Mapping[str, Sequence[str]], folder: Path, variables: Mapping[str, str]
) -> list[str]:
    """Run them all, and return the names of those that failed."""
    failed = []
    for name, command in steps.items():
        say(f"\n== {name}")
        try:
            passed = subprocess.call(command, cwd=folder, env=variables) == 0
        except OSError as error:
            say(f"Could not start it: {error}")
            passed = False
        if not passed:
            failed.append(name)
    return failed
