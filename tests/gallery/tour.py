"""Plays the scenes, each in a window and on a vault of its own."""

import importlib
import inspect
import re
import shutil
import sys
import traceback
from contextlib import closing, suppress
from pathlib import Path
from unittest.mock import patch

from PySide6.QtCore import qInstallMessageHandler

from tests.gallery.checks import faults_in
from tests.gallery.completeness import Checklist
from tests.gallery.contents import Content
from tests.gallery.pictures import Album
from tests.gallery.stage import NothingToShowError, Stage
from tests.gallery.untranslated import Untranslated
from ui.desktop.theme import Mode

_SYSTEM_FOLDERS = "app.exchange.looking.system_folders"


def scenes(pattern=""):
    """By name: the public generator functions of the modules in scenes/."""
    found = {}
    for path in sorted((Path(__file__).parent / "scenes").glob("*.py")):
        try:
            module = importlib.import_module(f"tests.gallery.scenes.{path.stem}")
        except Exception:
            if re.search(pattern, path.stem):
                raise
            continue
        for name, one in vars(module).items():
            own = inspect.isgeneratorfunction(one) and one.__module__ == module.__name__
            if own and not name.startswith("_") and re.search(pattern, f"{path.stem}.{name}"):
                found[f"{path.stem}.{name}"] = one
    return found


def run(options, home):
    """Returns the exit status."""
    chosen = scenes(options.only)
    if options.list or not chosen:
        print("\n".join(chosen) or f"No scene matches {options.only}.")
        return int(not chosen)
    tour = _Tour(options, home)
    qInstallMessageHandler(tour.note_warning)
    sys.excepthook = lambda _, error, __: tour.note_error(error)
    with (
        patch(f"{_SYSTEM_FOLDERS}.managed_claude_code", lambda: home / "managed"),
        patch(f"{_SYSTEM_FOLDERS}.downloads", lambda: home / "Downloads"),
    ):
        for name, scene in chosen.items():
            tour.play(name, scene)
    return tour.end()


class _Tour:
    def __init__(self, options, home):
        self._options, self._home = options, home
        self._untranslated, self._checklist = None, Checklist()
        self._looks_seen, self._told = set(), set()
        self._mode = Mode.DARK if options.dark else Mode.LIGHT
        if options.vault:
            self._content = Content.of(options.vault, options.passphrase)
        else:
            self._content = Content.named(options.content)
        self._album = options.out and Album(options.out)
        self._where = ""
        self._views = self._faults = 0

    def play(self, name, scene):
        self._where = name
        folder = self._home / "Documents"
        folder.mkdir()
        try:
            with (
                closing(Stage(self._content, folder, self._mode)) as stage,
                closing(scene(stage)) as views,
                suppress(NothingToShowError),
            ):
                for view, widget in views:
                    self._where = f"{name}.{view}"
                    stage.settle()
                    self._look_at(widget, stage)
        except Exception as error:
            self.note_error(error)
        self._clear_home()

    def note_warning(self, _kind, _context, message):
        if not message.startswith("This plugin does not support"):
            self._report(f"Qt: {message}")

    def note_error(self, error):
        self._report("".join(traceback.format_exception(error)))

    def end(self):
        self._where = "complete"
        for name in self._checklist.unseen() if self._options.complete else ():
            self._report(f"{name} is in no scene")
        if self._album:
            self._album.save_sheets()
        print(f"{self._views} views, {self._faults} faults")
        return int(self._faults > 0)

    def _look_at(self, widget, stage):
        self._views += 1
        self._checklist.tick(widget)
        if self._album:
            self._album.add(self._where, widget)
        faults = []
        if self._options.pseudo:
            self._untranslated = self._untranslated or Untranslated(stage.vault, self._home)
            faults += self._untranslated.within(widget)
        if self._options.check:
            faults += faults_in(widget, self._looks_seen)
            stage.settle()
        for fault in faults:
            if fault not in self._told:
                self._told.add(fault)
                self._report(fault)

    def _report(self, fault):
        self._faults += 1
        print(f"{self._where}: {fault}", flush=True)

    def _clear_home(self):
        """So that no scene depends on the settings or files that another has left."""
        for path in self._home.iterdir():
            if path.is_file():
                path.unlink()
            elif path.name != "cache":
                shutil.rmtree(path)
