"""Measures recall: python -m tests.benchmarks.recall_quality (LOCOMO_FOLDER... | MEMORIES)

Each folder holds one conversation's memories.jsonl and questions.jsonl. Each conversation's
questions are also put to the next one's memories, with the names swapped; those have no answer.
Given a number instead, it times questions to a vault of that many invented memories.
"""

import json
import re
import statistics
import sys
import tempfile
import time
from collections import Counter
from contextlib import ExitStack
from pathlib import Path

from app.agents.protocol import Request
from app.agents.registry import Access, add_agent
from app.agents.service import Service
from app.exchange.importing import ImportOptions, import_file, load_file
from app.recall import Question, recall
from app.vault import create_vault
from store.vocabulary import Answer, Tool
from tests.benchmarks.corpus import invented_rows
from tests.benchmarks.vault_speed import filled_vault
from tests.support.vaults import PASSPHRASE

_UNANSWERABLE = 5


def rows(path):
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def vault_of(folder, scratch):
    vault, _ = create_vault(scratch, PASSPHRASE)
    import_file(vault, load_file(folder / "memories.jsonl"), ImportOptions(keep_sensitive=True))
    return vault


def speakers(folder):
    people = Counter(row["person"] for row in rows(folder / "memories.jsonl"))
    return [name for name, _ in people.most_common(2)]


def swapped(text, names):
    return re.sub(rf"\b({'|'.join(names)})\b", lambda match: names[match[0]], text)


def cited(memory):
    return set(re.findall(r"D\d+:\d+", " ".join(one.source_ref or "" for one in memory.evidence)))


def tally_own(vault, folder, counts):
    stored = set(re.findall(r"D\d+:\d+", (folder / "memories.jsonl").read_text("utf-8")))
    for row in rows(folder / "questions.jsonl"):
        found, evidence = recall(vault, Question(row["question"])), set(row["evidence"])
        confirmed = found.outcome is Answer.CONFIRMED
        if row["category"] == _UNANSWERABLE:
            counts.update(trick=1, trick_confirmed=confirmed)
        elif evidence:
            given = set().union(*map(cited, found.memories))
            counts.update(
                asked=1,
                share=len(given & evidence) / len(evidence),
                stored=len(stored & evidence) / len(evidence),
                confirmed=confirmed,
                right=confirmed and bool(cited(found.memories[0]) & evidence),
                conflict=found.outcome is Answer.CONFLICT,
                not_found=found.outcome is Answer.NOT_FOUND,
            )
    for row in rows(folder / "memories.jsonl")[::5]:
        found = recall(vault, Question(row["statement"]))
        counts.update(quoted=1, quoted_confirmed=found.outcome is Answer.CONFIRMED)


def tally_foreign(vault, folder, names, counts):
    for row in rows(folder / "questions.jsonl"):
        if row["category"] != _UNANSWERABLE:
            outcome = recall(vault, Question(swapped(row["question"], names))).outcome
            counts.update(
                foreign=1,
                foreign_confirmed=outcome is Answer.CONFIRMED,
                foreign_not_found=outcome is Answer.NOT_FOUND,
            )


def measure_quality(folders, scratch):
    counts = Counter()
    with ExitStack() as stack:
        vaults = [
            stack.enter_context(vault_of(folder, scratch / str(number)))
            for number, folder in enumerate(folders)
        ]
        for number, folder in enumerate(folders):
            tally_own(vaults[number], folder, counts)
            if (other := (number + 1) % len(folders)) != number:
                names = dict(zip(speakers(folder), speakers(folders[other]), strict=True))
                tally_foreign(vaults[other], folder, names, counts)
    for name, part, whole in (
        ("Recall@10", "share", "asked"),
        ("  at best, from these memories", "stored", "asked"),
        ("Answerable: confirmed", "confirmed", "asked"),
        ("  of which the first cites the evidence", "right", "confirmed"),
        ("Answerable: conflict", "conflict", "asked"),
        ("Answerable: not found", "not_found", "asked"),
        ("Statements in their own words: confirmed", "quoted_confirmed", "quoted"),
        ("Trick questions: confirmed", "trick_confirmed", "trick"),
        ("Another conversation's: confirmed", "foreign_confirmed", "foreign"),
        ("Another conversation's: not found", "foreign_not_found", "foreign"),
    ):
        if counts[whole]:
            print(f"{name:42} {counts[part] / counts[whole]:6.1%} of {counts[whole]}")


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
    with tempfile.TemporaryDirectory() as temporary:
        if not sys.argv[1:]:
            sys.exit(__doc__)
        if sys.argv[1].isdecimal():
            with filled_vault(Path(temporary), int(sys.argv[1])) as filled:
                measure_speed(filled, int(sys.argv[1]))
        else:
            measure_quality([Path(name) for name in sys.argv[1:]], Path(temporary))
