"""Measures the names proposed for free text: python -m tests.benchmarks.naming_quality [HALF]

HALF is "develop" (the default), which also lists the mistakes, or "test". A name is right if it is
labelled with that kind, whatever its title or article. The owner's is a kind of its own.
"""

import argparse
import re
import tempfile
import time
from collections import Counter
from itertools import cycle, islice
from pathlib import Path

from app.beliefs.names import OWNER_NAME
from app.exchange.naming.filing import file_under_names
from app.exchange.reading import FreeText, Item
from app.progress import Progress
from app.review.proposal import Proposal
from app.vault import create_vault
from tests.support.vaults import PASSPHRASE

KINDS = {
    "owner": "owner",
    "people": "person",
    "projects": "project",
    "organisations": "organisation",
}
TITLE = re.compile(r"^(?:the|dr|mr|mrs|ms|prof|professor|aunt|grandma|coach)\.? ", re.IGNORECASE)
TIMED_ITEMS = 20_000


def texts(half):
    """The items of each, and its labels."""
    notes = Path(__file__).with_name("named_notes.txt").read_text("utf-8")
    for text in notes.split("\n=== ")[1:]:
        head, labels, *lines = text.strip().splitlines()
        if head.startswith(half):
            yield items_of(lines, about_owner=head.endswith("profile")), labelled(labels)


def items_of(lines, *, about_owner):
    items, headings = [], ()
    for number, line in enumerate(lines, 1):
        marks, _, title = line.partition(" ")
        if set(marks) == {"#"}:
            headings = (*headings[: len(marks) - 1], title)
        else:
            items.append(Item(number, Proposal(line), free_text=FreeText(headings, about_owner)))
    return items


def labelled(line):
    groups = (group.partition(":") for group in line.split(" | "))
    return {
        (TITLE.sub("", name.strip()), KINDS[kind])
        for kind, _, names in groups
        for name in names.split(",")
        if name
    }


def proposed(tx, items):
    return {
        (TITLE.sub("", one.name), "owner" if one.is_owner else one.kind.value)
        for one in file_under_names(tx, items, (), Progress()).names
        if one.name != OWNER_NAME
    }


def measure(tx, half, report=lambda line: None):
    counts = Counter()
    for items, wanted in texts(half):
        found = proposed(tx, items)
        counts.update(right=len(found & wanted), found=len(found), wanted=len(wanted))
        if found != wanted:
            report(f"wrong: {sorted(found - wanted)}, missed: {sorted(wanted - found)}")
    return counts


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("half", nargs="?", choices=("develop", "test"), default="develop")
    half = parser.parse_args().half
    with tempfile.TemporaryDirectory() as temporary:
        vault, _ = create_vault(Path(temporary) / "vault", PASSPHRASE)
        with vault, vault.read() as tx:
            counts = measure(tx, half, print) if half == "develop" else measure(tx, half)
            every = [item for items, _ in texts("") for item in items]
            many = list(islice(cycle(every), TIMED_ITEMS))
            started = time.process_time()
            file_under_names(tx, many, (), Progress())
            seconds = time.process_time() - started
    right = counts["right"]
    for name, total in (("precision", counts["found"]), ("recall", counts["wanted"])):
        print(f"{name}: {right} of {total}, {right / total:.0%}")
    print(f"{TIMED_ITEMS:,} items: {seconds:.1f} s of CPU time")


if __name__ == "__main__":
    main()
