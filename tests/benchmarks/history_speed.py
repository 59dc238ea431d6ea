"""Times the timeline and the overview: python -m tests.benchmarks.history_speed [MEMORIES]

Half of the memories are in one project, and all of them were added this week.
"""

import os
import random
import sys
import tempfile
from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from app.agents.log import KEPT_CALLS
from app.agents.registry import Access, add_agent
from app.beliefs.change import changing
from app.beliefs.directory import directory, find_entity
from app.beliefs.lifecycle import retire
from app.history.figures import Figure, Topic
from app.history.timeline import timeline
from app.history.week import memories_behind, this_week
from app.search.browse import Selection, browse
from app.vault import create_vault
from app.vocabulary import Action, Answer, Tool
from store.ids import new_id
from store.tables.calls import LoggedCall
from tests.benchmarks.corpus import invented_rows
from tests.benchmarks.stalls import longest_stall, pause
from tests.benchmarks.vault_speed import timed
from tests.support.vaults import PASSPHRASE, import_rows, pass_time
from ui.desktop.application import run_window
from ui.desktop.window import MainWindow

PROJECT = "Atlas"


def filled_vault(folder, count):
    vault, _ = create_vault(folder / "vault", PASSPHRASE)
    rows = list(invented_rows(count))
    for row in rows[::2]:
        row["project"] = PROJECT
    import_rows(vault, folder / "corpus.jsonl", rows)
    ids = browse(vault, Selection(entity_ids=(find_entity(vault, PROJECT).id,))).ids
    retire(vault, ids[::20])
    with changing(vault, Action.EDIT) as change:
        for memory in change.tx.memories.get(ids[1::10]).values():
            change.revise(memory, statement=f"{memory.statement} again")
    agent, chance = add_agent(vault, "Scout", Access()), random.Random(1)
    with vault.write() as tx:
        for _ in range(KEPT_CALLS):
            asked = {"read_at": vault.clock(), "tool": Tool.RECALL, "answer": Answer.UNCERTAIN}
            tx.calls.log(
                LoggedCall(id=new_id(), agent_id=agent.id, **asked), chance.sample(ids, 10)
            )
    return vault


def measure_use_cases(vault):
    project, person = directory(vault).entities[:2]
    for entity in (project, person):
        found = timed(f"Timeline of {entity.stored:,}", partial(timeline, vault, entity.id), 3)
        print(f"  {len(found.entries):,} entries")
    timed("The week", partial(this_week, vault), 3)
    timed("The list behind “Added”", partial(memories_behind, vault, Figure(Topic.ADDED)), 3)
    pass_time(vault, days=8)
    timed("A quiet week", partial(this_week, vault), 3)


def measure_window():
    [window] = [one for one in QApplication.topLevelWidgets() if isinstance(one, MainWindow)]
    try:
        while not (window.workspace and window.jobs.idle):
            pause(0.5)
        session = window.workspace.session
        longest_stall("Reloading the overview", window, [session.changed.emit])
        session.entity_requested.emit(find_entity(session.vault, PROJECT).id)
        page = window.workspace.page
        while not page.list.ids:
            pause(0.5)
        longest_stall("Opening the timeline", window, [partial(page.tabs.setCurrentIndex, 2)])
        view = page.timeline.view
        bar = view.verticalScrollBar()
        jumps = [partial(bar.setValue, bar.maximum() * n // 100) for n in range(101)]
        longest_stall("Dragging its scroll bar", window, jumps)
        longest_stall("Choosing entries", window, [partial(view.choose, n * 97) for n in range(20)])
        longest_stall("Reloading it", window, [session.changed.emit])
    finally:
        window.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(HOME=scratch, XDG_CONFIG_HOME=scratch)
        with filled_vault(Path(scratch), int(sys.argv[1]) if sys.argv[1:] else 100_000) as filled:
            measure_use_cases(filled)
        application = QApplication([])
        QTimer.singleShot(0, measure_window)
        run_window(Path(scratch) / "vault", passphrase=PASSPHRASE)
