"""Measures recall: python -m tests.benchmarks.recall_quality [--model FOLDER] LOCOMO_FOLDER...

Each folder holds one conversation's memories.jsonl and questions.jsonl. An agent that may read
everything asks through its `recall` tool. Each conversation's questions are also put to the next
one's memories, with the names swapped; those count as having no answer.
Given a number instead of folders, it times questions to a vault of that many invented memories.
"""

import argparse
import json
import re
import statistics
import tempfile
import time
from collections import Counter
from contextlib import ExitStack
from pathlib import Path

from app.agents.protocol import Request
from app.agents.registry import Access, add_agent
from app.agents.service import Service
from app.exchange.importing import ImportOptions, import_file, load_file
from app.meaning.indexing import catch_up
from app.meaning.switching import turn_on
from app.recall import Question, recall
from app.recall.search import Search
from app.vault import create_vault
from store.tables.conditions import AllOf, Readable
from store.tables.recall import Pool
from store.vocabulary import Tool
from tests.benchmarks.corpus import invented_rows
from tests.benchmarks.vault_speed import filled_vault
from tests.support.vaults import PASSPHRASE

_UNANSWERABLE = 5
# A piece of evidence is counted at the furthest of these that any memory of it reached.
_STAGES = (
    "in no memory of the data",
    "not stored, or held by the gate",
    "not eligible",
    "not a candidate",
    "judged irrelevant",
    "ranked below ten",
)
_FIGURES = (
    ("Recall@10", "share", "asked"),
    *((f"  missed: {stage}", stage, "asked") for stage in _STAGES),
    ("Answerable: confirmed", "confirmed", "asked"),
    ("  of which the first cites the evidence", "right", "confirmed"),
    ("Answerable: conflict", "conflict", "asked"),
    ("Answerable: not found", "not_found", "asked"),
    ("Statements in their own words: confirmed", "quoted_confirmed", "quoted"),
    ("Trick questions: confirmed", "trick_confirmed", "trick"),
    ("Another conversation's: confirmed", "foreign_confirmed", "foreign"),
    ("Another conversation's: not found", "foreign_not_found", "foreign"),
)


def rows(path):
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def vault_of(folder, scratch, model=None):
    vault, _ = create_vault(scratch, PASSPHRASE)
    import_file(vault, load_file(folder / "memories.jsonl"), ImportOptions(keep_sensitive=True))
    return with_model(vault, model)


def with_model(vault, model):
    if model:
        turn_on(vault, model)
        catch_up(vault)
    return vault


def speakers(folder):
    people = Counter(row["person"] for row in rows(folder / "memories.jsonl"))
    return [name for name, _ in people.most_common(2)]


def swapped(text, names):
    return re.sub(rf"\b({'|'.join(names)})\b", lambda match: names[match[0]], text)


def messages_in(text):
    return set(re.findall(r"D\d+:\d+", text or ""))


def cited(memories):
    return set().union(*(messages_in(memory["source_ref"]) for memory in memories))


def asker(vault, access):
    token, service = add_agent(vault, "Benchmark", access).token, Service(vault)
    return lambda text: service.answer(Request(token, Tool.RECALL, {"query": text}))


class Tracer:
    """Follows the evidence through recall's stages. It explains the misses, and scores nothing."""

    def __init__(self, vault, folder):
        self._vault = vault
        self._refs = {}
        for row in rows(folder / "memories.jsonl"):
            self._refs.setdefault(row["statement"], set()).update(messages_in(row["source_ref"]))
        with vault.read() as tx:
            everything = tx.recall.latest(Pool(AllOf()), len(self._refs))
            stored = tx.memories.get(hit.id for hit in everything)
            eligible = tx.recall.inside(Pool(Readable(), vault.clock()), stored)
        self._before_asking = [
            set().union(*self._refs.values()),
            self._of(one for one in stored.values() if one.status == "current"),
            self._of(stored[id_] for id_ in eligible),
        ]

    def stages(self, text, missed, *, refused):
        with self._vault.read() as tx:
            matches, _ = Search(tx, Question(text), Readable(), self._vault.clock()).matches()
        kept = [] if refused else [one for one in matches if one.touches and not one.elsewhere]
        passed = [
            *self._before_asking,
            self._of(one.memory for one in matches),
            self._of(one.memory for one in kept),
        ]
        return [_STAGES[sum(message in stage for stage in passed)] for message in missed]

    def _of(self, memories):
        return set().union(*(self._refs.get(one.statement, ()) for one in memories))


def tally_own(ask, tracer, folder, counts):
    for row in rows(folder / "questions.jsonl"):
        reply, evidence = ask(row["question"]), set(row["evidence"])
        outcome = reply["outcome"]
        if row["category"] == _UNANSWERABLE:
            counts.update(trick=1, trick_confirmed=int(outcome == "confirmed"))
        elif evidence:
            missed = evidence - cited(reply["memories"])
            counts.update({"asked": 1, outcome: 1, "share": 1 - len(missed) / len(evidence)})
            if outcome == "confirmed":
                counts["right"] += bool(cited(reply["memories"][:1]) & evidence)
            if missed:
                for stage in tracer.stages(row["question"], missed, refused=not reply["memories"]):
                    counts[stage] += 1 / len(evidence)
    for row in rows(folder / "memories.jsonl")[::5]:
        counts.update(["quoted", f"quoted_{ask(row['statement'])['outcome']}"])


def tally_foreign(ask, folder, names, counts):
    for row in rows(folder / "questions.jsonl"):
        if row["category"] != _UNANSWERABLE:
            counts.update(["foreign", f"foreign_{ask(swapped(row['question'], names))['outcome']}"])


def measure_quality(folders, scratch, model=None):
    tallies = [Counter() for _ in folders]
    with ExitStack() as stack:
        vaults = [
            stack.enter_context(vault_of(folder, scratch / str(number), model))
            for number, folder in enumerate(folders)
        ]
        askers = [asker(vault, Access(personal=True, sensitive=True)) for vault in vaults]
        for number, (folder, counts) in enumerate(zip(folders, tallies, strict=True)):
            tally_own(askers[number], Tracer(vaults[number], folder), folder, counts)
            if (other := (number + 1) % len(folders)) != number:
                names = dict(zip(speakers(folder), speakers(folders[other]), strict=True))
                tally_foreign(askers[other], folder, names, counts)
    report([folder.name for folder in folders], tallies)


def report(names, tallies):
    total = sum(tallies, Counter())
    print(" " * 42, *(f"{name[-6:]:>6}" for name in (*names, "all")))
    for name, part, whole in _FIGURES:
        if total[whole]:
            shares = (
                f"{one[part] / one[whole]:6.1%}" if one[whole] else " " * 6
                for one in (*tallies, total)
            )
            print(f"{name:42}", *shares, f"of {total[whole]}")


def measure_speed(vault, count):
    sample = list(invented_rows(count))[:: max(count // 30, 1)]
    kinds = {
        "a name and three of a memory's words": [
            " ".join(row["statement"].split()[:4]) for row in sample
        ],
        "a whole statement": [row["statement"] for row in sample],
        "common words only": ["weekly budget review", "launch deadline", "report"] * 3,
    }
    project = next(row["project"] for row in sample if row["project"])
    token = add_agent(vault, "Timer", Access(projects=(project,), personal=True)).token
    service = Service(vault)
    askers = {
        "Owner": lambda text: recall(vault, Question(text)),
        "Agent": lambda text: service.answer(Request(token, Tool.RECALL, {"query": text})),
    }
    for who, ask in askers.items():
        for kind, texts in kinds.items():
            seconds = []
            for text in texts:
                start = time.process_time()
                ask(text)
                seconds.append(time.process_time() - start)
            print(f"{who}, {kind:40} {statistics.median(seconds) * 1000:5.0f} ms of CPU time")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--model", type=Path, help="the folder of a sentence model")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        if (first := str(given.folders[0])).isdecimal():
            with filled_vault(Path(temporary), int(first)) as filled:
                measure_speed(with_model(filled, given.model), int(first))
        else:
            measure_quality(given.folders, Path(temporary), given.model)
