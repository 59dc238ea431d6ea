"""Use cases that side_by_side leaves out: python -m tests.benchmarks.vault_speed [MEMORIES]"""

import statistics
import sys
import tempfile
import time
from pathlib import Path

from app.beliefs.directory import directory, entity_page
from app.beliefs.lifecycle import retire
from app.beliefs.undo import undo
from app.beliefs.views import memory_views
from app.exchange.export import export_vault
from app.exchange.importing import ImportOptions, import_file, load_file
from app.forgetting.preview import preview
from app.forgetting.target import Target
from app.forgetting.verify import find_phrase
from app.search.browse import Selection, browse
from app.vault import create_vault, unlock_vault
from tests.benchmarks.corpus import write_corpus
from tests.support.vaults import PASSPHRASE, add


def timed(name, work, repeats=1):
    seconds = []
    for _ in range(repeats):
        start = time.perf_counter()
        result = work()
        seconds.append(time.perf_counter() - start)
    print(f"{name:40} {statistics.median(seconds):8.3f} s", flush=True)
    return result


def filled_vault(folder, count):
    write_corpus(folder / "corpus.jsonl", count)
    vault, _ = create_vault(folder / "vault", PASSPHRASE)
    timed("Import", lambda: import_file(vault, load_file(folder / "corpus.jsonl"), ImportOptions()))
    return vault


def measure(folder, count):
    filled_vault(folder, count).close()
    with timed("Unlock", lambda: unlock_vault(folder / "vault", PASSPHRASE)) as vault:
        ids = timed("List every memory", lambda: browse(vault, Selection()), 5).ids
        timed("Load 100 rows", lambda: memory_views(vault, ids[500:600]), 5)
        biggest = timed("Count for the sidebar", lambda: directory(vault), 5).entities[0]
        timed("Open the largest page", lambda: entity_page(vault, biggest.id), 5)
        for text in ("weekly budget review", "the", "rep*", "budgte"):
            timed(f"Search for {text}", lambda text=text: browse(vault, Selection(text=text)), 5)
        numbers = iter(range(5))
        timed("Add one", lambda: add(vault, f"Note {next(numbers)}", project=biggest.name), 5)
        timed("Retire 1,000", lambda: retire(vault, ids[:1000]))
        timed("Undo that", lambda: undo(vault))
        timed("Export", lambda: export_vault(vault, folder / "export.json"))
        timed("Find a phrase", lambda: find_phrase(vault, "nowhere to be found"))
        timed("Preview forgetting one", lambda: preview(vault, Target((ids[0],))))
        print(f"The database has {vault.folder.database.stat().st_size / 1e6:.0f} MB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        measure(Path(scratch), int(sys.argv[1]) if sys.argv[1:] else 100_000)
