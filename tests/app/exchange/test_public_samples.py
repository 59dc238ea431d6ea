"""Other programs' public samples, which are not part of this project, against their counts."""

import csv
import os
from pathlib import Path

import pytest

from app.errors import InvalidInputError
from app.exchange.importing import ImportOptions, import_file, load_file
from app.progress import Progress

# A folder of samples with a SOURCES.tsv, whose columns include "file" and "counts".
PUBLIC = Path(os.environ.get("MEMLENS_SAMPLES", "samples"))
pytestmark = pytest.mark.skipif(
    not (PUBLIC / "SOURCES.tsv").exists(), reason="needs MEMLENS_SAMPLES"
)
# They describe the sample, and Memlens keeps no such tally.
NOT_COUNTED = {
    *("off_branch", "empty_conversations", "records", "sidechain_user", "sidechain_assistant")
}


def recorded():
    with (PUBLIC / "SOURCES.tsv").open(encoding="utf-8") as table:
        for row in csv.DictReader(table, delimiter="\t"):
            pairs = (pair.split("=") for pair in row["counts"].split("; "))
            yield PUBLIC / row["file"], {name: n for name, n in pairs if name not in NOT_COUNTED}


def counts_of(file):
    talks, problems = [], [one for reading in file.readings for one in reading.problems]
    if file.conversations:
        reading = file.conversations.read(Progress())
        talks = list(reading)
        problems += reading.problems
    sides = [turn.by_person for talk in talks for turn in talk.turns]
    counts = {"conversations": len(talks), "bad_lines": len(problems)}
    counts |= {"user": sides.count(True), "assistant": sides.count(False)}
    return counts | file.reading.counts


def test_each_sample_gives_its_counts_and_imports(vault):
    differences, refused = [], []
    for path, wanted in recorded():
        try:
            file = load_file(path)
        except InvalidInputError:
            refused.append(path.name)
            continue
        found = counts_of(file)
        if "type" in wanted:
            found["type"] = wanted["type"] if found.get(f"{wanted['type']}_notes") else None
        differences += [
            (path, name, found.get(name), n)
            for name, n in wanted.items()
            if str(found.get(name)) != n
        ]
        report = import_file(vault, file, ImportOptions())
        items = len(file.reading.items)
        assert report.memories + report.skipped >= items, path
    assert differences == []
    # One lists files to download, and the other only points to a file that is not there.
    assert refused == ["manifest.json", "CLAUDE.md.sample"]
