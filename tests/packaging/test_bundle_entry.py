"""How a bundled Memlens starts itself, its children and its agents' servers."""

import json
import subprocess
import sys

import pytest

from app.agents.clients.entry import Entry
from app.agents.clients.installation import own_command, own_command_without_console
from app.errors import InvalidInputError
from app.forgetting.erase import forget
from app.forgetting.target import Target
from bootstrap.environment import CHECKOUT
from bundling import entry, product
from tests.support.vaults import add
from ui.display import window_problem

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="About Linux only")


def freeze(monkeypatch, program):
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setattr(sys, "executable", str(program))


@pytest.fixture
def bundle(tmp_path, monkeypatch):
    """A program that, like a bundle's, knows no -m or -c and only runs the entry."""
    program = tmp_path / product.PROGRAM
    program.write_text(f'#!/bin/sh\nexec "{sys.executable}" -P "{entry.__file__}" "$@"\n')
    program.chmod(0o700)
    monkeypatch.setenv("PYTHONPATH", str(CHECKOUT))
    freeze(monkeypatch, program)
    return program


@on_linux
def test_the_files_are_scanned_and_the_display_is_tried_through_the_entry(vault, bundle):
    assert forget(vault, Target((add(vault, "The zeppelin hangar opens at dawn"),))).verified
    assert window_problem() is None


@on_linux
def test_the_entry_runs_commands_but_no_foreign_module(bundle):
    assert product.VERSION in subprocess.check_output([bundle, "--version"], text=True)
    refused = subprocess.run([bundle, "--child", "this", "--json"], capture_output=True)
    assert json.loads(refused.stdout)["error"]["code"] == "usage"


@on_linux
@pytest.mark.parametrize("own", [{}, {"LD_LIBRARY_PATH": "/opt/lib"}])
def test_other_programs_get_the_variables_that_the_owner_had(own):
    variables = {
        "HOME": "/home/ida",
        "LD_LIBRARY_PATH": "/app/_internal",
        "_PYI_ARCHIVE_FILE": "/app",
    }
    variables |= {f"{name}_ORIG": value for name, value in own.items()}
    entry.forget_the_bundle(variables)
    assert variables == {"HOME": "/home/ida", **own}


@pytest.mark.parametrize("running", [product.PROGRAM, product.WINDOWED_PROGRAM])
def test_agents_get_the_console_program_and_login_the_windowed_one(running, tmp_path, monkeypatch):
    freeze(monkeypatch, tmp_path / f"{running}.exe")
    assert own_command() == own_command_without_console() == (str(tmp_path / "memlens.exe"),)
    (windowed := tmp_path / f"{product.WINDOWED_PROGRAM}.exe").touch()
    assert own_command() == (str(tmp_path / "memlens.exe"),)
    assert own_command_without_console() == (str(windowed),)


@pytest.mark.parametrize("place", ["/Volumes/Memlens 1", "/private/var/T/AppTranslocation/1F/d"])
def test_no_agent_is_given_a_path_that_will_vanish(place, tmp_path, monkeypatch):
    freeze(monkeypatch, f"{place}/Memlens.app/Contents/MacOS/memlens-window")
    with pytest.raises(InvalidInputError, match="Drag it into Applications"):
        Entry.for_vault(tmp_path, "token")
