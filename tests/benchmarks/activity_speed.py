"""Times the activity log with a million entries: python -m tests.benchmarks.activity_speed"""

import os
import random
import tempfile
import time
from datetime import timedelta
from pathlib import Path

os.environ["QT_QPA_PLATFORM"] = "offscreen"

from PySide6.QtWidgets import QApplication

from app.activity.chain import check_chain
from app.activity.deeds import DeedKind
from app.activity.log import LogFilter, entry_numbers, read_entries
from app.beliefs.directory import find_entity
from app.vault import create_vault
from store.schema import activity
from store.tables.activity import chained
from tests.support.vaults import PASSPHRASE, import_rows, sql
from ui.desktop import theme
from ui.desktop.activity import ActivityScreen
from ui.desktop.jobs import Jobs
from ui.desktop.session import Session

ENTRIES = 1_000_000


def fill(vault, folder):
    """Writes the rows in bulk: one by one it would take many minutes."""
    rows = [{"statement": f"Has seat {n}", "person": f"Guest {n % 50}"} for n in range(2000)]
    import_rows(vault, folder / "seats.jsonl", rows)
    ids = [id_ for (id_,) in sql(vault, "SELECT id FROM memories")]
    [(last, chain)] = sql(vault, "SELECT max(seq), chain FROM activity")
    chance, now = random.Random(1), vault.clock()
    for start in range(last, ENTRIES, 50_000):
        batch = []
        for number in range(start, min(start + 50_000, ENTRIES)):
            named = sorted(chance.sample(ids, chance.randint(1, 5)))
            row = {
                "at": now - timedelta(minutes=ENTRIES - number),
                "actor": "owner",
                "action": chance.choice(["read", "edit", "approve"]),
                "count": len(named),
                "record_ids": " ".join(named),
            }
            covered = "|".join([row["at"].isoformat(), *map(str, [*row.values()][1:])])
            chain = chained(chain, covered.encode())
            batch.append({**row, "chain": chain})
        with vault.write() as tx:
            tx.connection.execute(activity.insert(), batch)


def timed(name, work):
    wall, processor = time.perf_counter(), time.process_time()
    result = work()
    wall, processor = time.perf_counter() - wall, time.process_time() - processor
    print(f"{name:32}{wall:8.3f} s{processor:8.3f} s of processor")
    return result


def time_screen(vault):
    application = QApplication([])
    theme.install(application)
    jobs = Jobs()
    screen = ActivityScreen(Session(vault, jobs))
    screen.resize(1150, 780)
    steps = []

    def until(done):
        while not done():
            began = time.thread_time()
            application.processEvents()
            steps.append(time.thread_time() - began)
            time.sleep(0.002)

    screen.show()
    rows = screen.list.rows
    timed("Screen: first rows", lambda: until(lambda: rows.entry(0)))
    timed("Screen: then all counted", lambda: until(lambda: jobs.idle))
    screen.list.choose(ENTRIES // 2)
    timed("Screen: jump to the middle", lambda: until(lambda: rows.entry(ENTRIES // 2)))
    print(f"Longest step of the GUI thread: {max(steps):.3f} s of processor")
    jobs.wait()


def main():
    with tempfile.TemporaryDirectory() as name:
        vault, _ = create_vault(Path(name) / "vault", PASSPHRASE)
        with vault:
            fill(vault, Path(name))
            person = LogFilter(entity_ids=(find_entity(vault, "Guest 7").id,))
            everything = timed("Find every entry", lambda: entry_numbers(vault, LogFilter()))
            timed("Find by kind", lambda: entry_numbers(vault, LogFilter(kinds=(DeedKind.READ,))))
            timed("Find by person", lambda: entry_numbers(vault, person))
            timed("Tell 150 entries", lambda: read_entries(vault, everything[500_000:500_150]))
            print(timed("Check the chain", lambda: check_chain(vault)).sentence)
            time_screen(vault)


if __name__ == "__main__":
    main()
