"""The map of a large vault: python -m tests.benchmarks.map_speed [ENTITIES]

It needs a display; xvfb-run will do. Three in five people work at one organisation, the hub.
"""

import json
import os
import random
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from app.exchange.importing import ImportOptions, import_file, load_file
from app.vault import create_vault
from tests.benchmarks.stalls import longest_stall, pause
from tests.support.maps import id_of
from tests.support.vaults import PASSPHRASE
from ui.desktop.application import run_window
from ui.desktop.window import MainWindow

HUB = "Slate Works"
_SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprstvz" for vowel in "aeiou"]


def graph_rows(count):
    """In the format of the reference memory server."""
    chance, names = random.Random(1), {}
    while len(names) < count - 1:
        words = ("".join(chance.choices(_SYLLABLES, k=length)) for length in (2, 3))
        names[" ".join(words).title()] = None
    projects, people = list(names)[: count // 50], list(names)[count // 50 :]
    for kind, members in (("organization", [HUB]), ("project", projects), ("person", people)):
        for name in members:
            notes = [f"{name} has a desk in room {chance.randrange(900)}"]
            yield {"type": "entity", "name": name, "entityType": kind, "observations": notes}
    for person in people:
        for label, other, likelihood in (
            ("works at", HUB, 0.6),
            ("works on", chance.choice(projects), 0.8),
            ("reports to", chance.choice(people[: len(people) // 12]), 0.5),
        ):
            if other != person and chance.random() < likelihood:
                yield {"type": "relation", "from": person, "to": other, "relationType": label}


def fill(folder, count):
    path = folder / "graph.jsonl"
    path.write_text("".join(json.dumps(row) + "\n" for row in graph_rows(count)), "utf-8")
    vault, _ = create_vault(folder / "vault", PASSPHRASE)
    with vault:
        import_file(vault, load_file(path), ImportOptions())


def until_drawn(name, window, act):
    times = []

    def begin():
        times.append(time.perf_counter())
        act()
        window.workspace.page.canvas.drawer.drawn.connect(lambda: times.append(time.perf_counter()))

    longest_stall(f"{name}: longest stall", window, [begin])
    status = window.workspace.page.canvas.status.text()
    print(f"{name + ': to the picture':40} {(times[1] - times[0]) * 1000:6.0f} ms  {status}")


def measure():
    [window] = [one for one in QApplication.topLevelWidgets() if isinstance(one, MainWindow)]
    try:
        while not (window.workspace and window.jobs.idle):
            pause(0.5)
        session = window.workspace.session
        until_drawn("Opening", window, partial(session.map_requested.emit, ""))
        canvas = window.workspace.page.canvas
        until_drawn("Around the hub", window, partial(canvas.centre_on, id_of(session.vault, HUB)))
        until_drawn("Show more", window, canvas.more_button.click)
        until_drawn("Show more again", window, canvas.more_button.click)
        for name, keys in (
            ("Panning and zooming", [Qt.Key.Key_Plus, Qt.Key.Key_Left, Qt.Key.Key_Minus] * 10),
            ("Selecting one after another", [Qt.Key.Key_J] * 20),
        ):
            presses = [partial(QTest.keyClick, canvas.view, key) for key in keys]
            longest_stall(name, window, presses, 0.1)
        canvas.finder.setFocus()
        letters = [partial(QTest.keyClicks, canvas.finder, letter) for letter in "slate"]
        longest_stall("Typing a search", window, [*letters, canvas.finder.clear], 0.2)
    finally:
        window.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(HOME=scratch, XDG_CONFIG_HOME=scratch)
        fill(Path(scratch), int(sys.argv[1]) if sys.argv[1:] else 5_000)
        application = QApplication([])
        QTimer.singleShot(0, measure)
        run_window(Path(scratch) / "vault", passphrase=PASSPHRASE)
