"""Measures the search of conversations, through the agents' tool.

python -m tests.benchmarks.message_quality [--model FOLDER] FOLDER...

Each folder holds a conversations.jsonl and a questions.jsonl, and gets a vault of its own.
Recall@10 is the mean share of a question's evidence that is among the first ten messages.
LoCoMo's categories are numbers, and LongMemEval's names: the two sets are reported apart.
"""

import argparse
import json
import tempfile
import time
from collections import Counter, defaultdict
from pathlib import Path
from statistics import mean, median

from app.agents.reach import Reach
from app.conversations.search.query import read_query
from app.conversations.search.ranking import Shortlist
from app.conversations.search.showing import Showing
from app.conversations.searching import USUAL_MESSAGES
from app.meaning.indexing import catch_up
from app.meaning.switching import turn_on
from app.search.marks import match_spans
from app.vault import create_vault
from store.days import local_day
from store.tables.accounts import Grant
from tests.support.service import DirectAgent
from tests.support.talks import import_path
from tests.support.vaults import PASSPHRASE

UNANSWERABLE = 5
WAYS = {
    "default": "default import, ordinary grant",
    "sensitive": "--keep-sensitive, --sensitive",
}
STAGES = ("not stored", "blanked by the gate", "not eligible", "not a candidate", "below ten")
EVERYTHING = {"all_projects": True, "personal": True, "conversations": True}


def rows(path):
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


class Tally:
    def __init__(self):
        self.recalls, self.lost, self.seconds = defaultdict(list), Counter(), []
        self.by_folder = defaultdict(list)

    def report(self, title):
        every = [one for own in self.recalls.values() for one in own]
        print(f"\n{title}: recall@10 {mean(every):.3f} over {len(every)} questions")
        for category, own in sorted(self.recalls.items()):
            print(f"  {category}: {mean(own):.3f} ({len(own)})")
        for folder, own in self.by_folder.items():
            print(f"  {folder}: {mean(own):.3f} ({len(own)})")
        lost = (f"{stage} {self.lost[stage] / len(every):.3f}" for stage in STAGES)
        print(f"  Recall lost: {', '.join(lost)}")
        print(f"  Processor time of a call, median: {median(self.seconds) * 1000:.0f} ms")


def is_harmed(whole, left, query):
    """Whether a cut took a word of the question, or most of the message."""
    fewer = len(match_spans(left, query.forms)) < len(match_spans(whole, query.forms))
    return fewer or len(left) < len(whole) / 2


def stages_of(vault, reader, question, missed, written):
    with vault.read() as tx:
        query = read_query(question, local_day(vault.clock()))
        candidates, showing = Shortlist(tx, query, reader, USUAL_MESSAGES).ids, Showing(tx, reader)
        for ref in missed:
            stored = next(iter(tx.messages.with_ref(ref)), None)
            showing.load([stored.id] if stored else [])
            if not stored:
                yield "not stored"
            elif is_harmed(written[ref], stored.content, query):
                yield "blanked by the gate"
            elif is_harmed(stored.content, showing.shown(stored.id).text, query):
                yield "not eligible"
            else:
                yield "below ten" if stored.id in candidates else "not a candidate"


def measure(vault, folder, sensitive, tallies):
    talks = rows(folder / "conversations.jsonl")
    written = {one["id"]: one["content"] for talk in talks for one in talk["messages"]}
    for number, asked in enumerate(rows(folder / "questions.jsonl")):
        category, evidence = asked["category"], set(asked["evidence"])
        # A new agent now and then, as one may make only so many calls a minute.
        if number % 50 == 0:
            name = f"Asker {time.time_ns()}"
            agent = DirectAgent(vault, name, sensitive=sensitive, **EVERYTHING)
            with vault.read() as tx:
                reader = Reach(tx, Grant(sensitive=sensitive, **EVERYTHING), agent.id).everything
        if category == UNANSWERABLE or not evidence:
            continue
        tally = tallies["LoCoMo" if isinstance(category, int) else "LongMemEval"]
        start = time.process_time()
        found = agent.call("search_conversations", query=asked["question"])["messages"]
        tally.seconds.append(time.process_time() - start)
        missed = evidence - {one["message_ref"] for one in found}
        recall = 1 - len(missed) / len(evidence)
        tally.recalls[category].append(recall)
        tally.by_folder[folder].append(recall)
        if missed:
            for stage in stages_of(vault, reader, asked["question"], missed, written):
                tally.lost[stage] += 1 / len(evidence)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--model", type=Path, help="the folder of a sentence model")
    parser.add_argument("--only", choices=WAYS, help="one way of importing and granting")
    options = parser.parse_args()
    for way in [options.only] if options.only else WAYS:
        sensitive, tallies = way == "sensitive", defaultdict(Tally)
        for folder in options.folders:
            with tempfile.TemporaryDirectory() as scratch:
                vault, _ = create_vault(Path(scratch, "vault"), PASSPHRASE)
                with vault:
                    import_path(vault, folder / "conversations.jsonl", keep_sensitive=sensitive)
                    if options.model:
                        turn_on(vault, options.model)
                        catch_up(vault)
                    measure(vault, folder, sensitive, tallies)
        for name, tally in tallies.items():
            tally.report(f"{name}, {WAYS[way]}, {'with the' if options.model else 'no'} model")


if __name__ == "__main__":
    main()
