"""After every feature has been used, none of the owner's text lies about, and none was sent."""

import os
import runpy
import shutil
import sys
import tempfile
import traceback
from functools import partial
from itertools import islice
from pathlib import Path

import pytest

from app.location import default_folder
from app.meaning.files import standard_folder
from store import keys
from tests.leaks import tour as steps
from tests.leaks.tour import MARKER, Tour
from tests.support.agents import ROOT
from tests.support.computer import keychain  # noqa: F401
from tests.support.hub import hub  # noqa: F401
from tests.support.meaning import model_folder
from tests.support.model_server import server  # noqa: F401
from tests.ui.cli.test_reference import commands_in
from ui.cli.root import memlens

LISTENING = Path(__file__).with_name("listening")
FOLDERS = (
    *("HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA", "TMPDIR", "SQLITE_TMPDIR"),
    *(f"XDG_{kind}_HOME" for kind in ("CONFIG", "DATA", "CACHE", "STATE")),
)
MCP_CLIENTS = ("app.agents.clients.trial", "tests.support.agents")
# It takes none of the owner's text.
NOT_TOURED = {"demo"}


def spellings(word):
    forms = {word, word.lower(), word.title(), word.upper()}
    encoded = {form.encode(code) for form in forms for code in ("utf-8", "utf-16-le", "utf-16-be")}
    return encoded | {one.hex().encode() for one in encoded}


def holding(words, *folders):
    needles = {needle for word in words for needle in spellings(word)}
    return [
        path
        for folder in folders
        for path in folder.rglob("*")
        for seen in [os.fsencode(path.name) + (path.read_bytes() if path.is_file() else b"")]
        if any(needle in seen for needle in needles)
    ]


def stretch_once(monkeypatch):
    """Some 200 commands would each stretch the same passphrase, which is slow on purpose."""
    stretch, known = keys._stretch, {}

    def remembered(passphrase, slot):
        if (passphrase, slot["salt"]) not in known:
            known[passphrase, slot["salt"]] = stretch(passphrase, slot)
        return known[passphrase, slot["salt"]]

    monkeypatch.setattr(keys, "_stretch", remembered)


@pytest.fixture
def written():
    """Each file that this process opens for writing, even if it is gone again by the end."""
    paths, listening = set(), [True]

    def hear(event, arguments):
        if listening and event == "open":
            path, _, flags = arguments
            # An MCP client keeps the server's error output in a temporary file.
            frames = islice(traceback.walk_stack(sys._getframe()), 6)
            by_client = any(frame.f_globals.get("__name__") in MCP_CLIENTS for frame, _ in frames)
            if flags & (os.O_WRONLY | os.O_RDWR) and not isinstance(path, int) and not by_client:
                paths.add(Path(os.fsdecode(path)).absolute())

    sys.addaudithook(hear)
    yield paths
    listening.clear()


@pytest.mark.usefixtures("keychain")
def test_no_text_is_left_about_or_sent(qtbot, tmp_path, monkeypatch, capfd, caplog, request):
    model, mirror = request.getfixturevalue("server"), request.getfixturevalue("hub")
    computer, own, log = tmp_path / "computer", tmp_path / "own", tmp_path / "network"
    # Qt has already chosen where its settings go, and the socket's path must stay short.
    first_home = Path.home()
    for folder in (computer / "home", computer / "temporary", own):
        folder.mkdir(parents=True)
    variables = {
        name: str(computer / ("temporary" if "TMP" in name else "home")) for name in FOLDERS
    }
    variables[runpy.run_path(LISTENING / "sitecustomize.py")["VARIABLE"]] = str(log)
    variables["PYTHONPATH"] = os.pathsep.join(map(str, (ROOT, LISTENING)))
    variables["PYTHONDONTWRITEBYTECODE"] = "1"
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr(tempfile, "tempdir", variables["TMPDIR"])
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    monkeypatch.chdir(own)
    stretch_once(monkeypatch)
    written = request.getfixturevalue("written")
    tour = Tour(default_folder(), own, variables)

    for step in (
        *(steps.write_and_read, steps.keep_names, steps.decide, steps.bring_and_take),
        partial(steps.search_by_meaning, folder=model_folder()),
        *(steps.serve_agents, steps.make_mistakes),
    ):
        step(tour)
    steps.use_the_window(tour, qtbot)
    assert not log.exists(), log.read_text()
    steps.ask_a_model(tour, model.address)
    assert set(log.read_text().split()) == {model.address}
    log.unlink()
    steps.download_a_model(tour)
    assert set(log.read_text().split()) == {mirror.address}
    assert MARKER not in str(mirror.requests).lower()
    log.unlink()
    steps.audit_and_forget(tour)
    steps.change_keys(tour)
    kept = shutil.copytree(tour.vault, computer / "before-destroying")
    tour.do("destroy --yes")

    assert not log.exists(), log.read_text()
    commands = {name for name, _ in commands_in(memlens)} - NOT_TOURED
    assert {
        one for one in commands if not any(f"{x} ".startswith(f"{one} ") for x in tour.lines)
    } == set()
    assert own / "all.csv" in holding([MARKER], own)
    assert holding([MARKER, *tour.secrets], computer, first_home) == []
    said = [*tour.error_output, ("the window", capfd.readouterr().err + caplog.text)]
    words = [word.lower() for word in (MARKER, *tour.secrets)]
    assert [one for one in said if any(word in one[1].lower() for word in words)] == []
    # The owner asked for Claude Code's settings, a login entry and the model.
    asked_for = (own, tour.vault, Path.home() / ".claude", Path.home() / "autostart")
    allowed = tuple(map(str, (*asked_for, standard_folder(), kept, log, os.devnull)))
    assert [one for one in written if not str(one).startswith(allowed)] == []
