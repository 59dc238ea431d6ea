"""The pins are complete, and the import contracts can fail."""

import importlib.metadata
import re
import shutil
import subprocess
import sys
import tomllib

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from bootstrap.environment import BUILD_TOOLS, CHECKOUT

SETTINGS = tomllib.loads((CHECKOUT / "pyproject.toml").read_text(encoding="utf-8"))
LINES = (CHECKOUT / "packaging/constraints.txt").read_text(encoding="utf-8").splitlines()
PINS = [line for line in LINES if not line.startswith("#")]


def test_pins_are_plain_and_single():
    assert [line for line in PINS if not re.fullmatch(r"[a-z0-9-]+==[\w.]+", line)] == []
    assert len({line.partition("==")[0] for line in PINS}) == len(PINS)


def test_everything_needed_has_a_pin_that_satisfies_it():
    pins = dict(line.split("==") for line in PINS)
    project = SETTINGS["project"]
    optional = project["optional-dependencies"]
    wanted = [*project["dependencies"], *optional["dev"], *optional["semantic"]]
    waiting = [Requirement(text) for text in [*wanted, *SETTINGS["build-system"]["requires"]]]
    # These are for another system or Python, so what they need in turn cannot be read here.
    for_others = [one for one in waiting if one.marker and not one.marker.evaluate()]
    seen = set()
    while waiting:
        requirement = waiting.pop()
        if requirement in seen:
            continue
        seen.add(requirement)
        name = canonicalize_name(requirement.name)
        assert name in pins, f"Add {name} to packaging/constraints.txt"
        assert pins[name] in requirement.specifier, f"The pin does not satisfy {requirement}"
        if requirement in for_others:
            continue
        for needed in map(Requirement, importlib.metadata.requires(name) or []):
            extras = requirement.extras or {""}
            if not needed.marker or any(needed.marker.evaluate({"extra": e}) for e in extras):
                waiting.append(needed)
    assert set(BUILD_TOOLS) <= pins.keys()


@pytest.mark.parametrize(
    ("module", "imported", "broken"),
    [
        ("ui/desktop/window.py", "app, PySide6.QtWidgets, qtawesome", None),
        ("store/schema.py", "sqlalchemy, resources", None),
        ("store/schema.py", "app", "Imports run one way"),
        ("app/rules.py", "ui", "Imports run one way"),
        ("ui/desktop/window.py", "store", "ui reaches store only through app"),
        ("app/rules.py", "sqlalchemy.orm", "Only store imports"),
        ("ui/launch.py", "PySide6.QtCore", "Only ui.desktop imports Qt"),
        ("app/rules.py", "onnxruntime", "Only app.meaning imports"),
    ],
)
def test_import_contracts(module, imported, broken, tmp_path):
    shutil.copy(CHECKOUT / "pyproject.toml", tmp_path)
    for package in ("app", "resources", "store", "ui", "ui/desktop"):
        (tmp_path / package).mkdir()
        (tmp_path / package / "__init__.py").touch()
    (tmp_path / "app/__init__.py").write_text("import store")
    (tmp_path / module).write_text(f"import {imported}")

    lint = "from importlinter.cli import lint_imports_command; lint_imports_command()"
    result = subprocess.run(
        [sys.executable, "-X", "utf8", "-c", lint],
        cwd=tmp_path,
        capture_output=True,
        encoding="utf-8",
    )

    assert result.returncode == (1 if broken else 0), result.stdout + result.stderr
    if broken:
        assert re.search(f"{broken}.* BROKEN", result.stdout)
