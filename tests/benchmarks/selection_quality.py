"""Measures the carry value: python -m tests.benchmarks.selection_quality FOLDER

The figure is the area under the ROC curve over the messages that a person wrote. Read errors in
the development part only, so that the other shows how the cues generalise.
"""

import argparse
import time
from bisect import bisect_left, bisect_right
from pathlib import Path

from app.exchange.transcript import Turn
from app.selection.scoring import score_conversation
from tests.app.selection.scoring.labelled import (
    MESSAGES,
    TRANSCRIPTS,
    outcomes,
    precision_and_recall,
)
from tests.benchmarks.labelled_chats import (
    conversations_of,
    persona_of,
    read_rows,
    scored_messages,
)

MEASURES = {
    "carry": lambda message: message.carry,
    "salience": lambda message: message.salience,
    "length": lambda message: len(message.text),
}


def area_under_curve(needed, others):
    """The chance that a needed message outscores another. A tie counts half."""
    others = sorted(others)
    wins = sum(bisect_left(others, score) + bisect_right(others, score) for score in needed) / 2
    return wins / (len(needed) * len(others))


def development_conversations(folder, messages):
    """Memora's first three personas, and those of every other LongMemEval question."""
    if folder.name == "memora":
        personas = sorted(set(map(persona_of, messages)))[:3]
        return {one.conversation for one in messages if persona_of(one) in personas}
    return set().union(*map(conversations_of, read_rows(folder / "questions.jsonl")[::2]))


def milliseconds_each(folder):
    """The scorer alone, for each message that a person wrote."""
    conversations = [
        [Turn(one["content"], by_person=one["role"] == "user") for one in row["messages"]]
        for row in read_rows(folder / "conversations.jsonl")
    ]
    start = time.process_time()
    count = sum(one is not None for turns in conversations for one in score_conversation(turns))
    return (time.process_time() - start) / count * 1000


def report(folder):
    messages = scored_messages(folder)
    keep = set(read_rows(folder / "keep.jsonl"))
    development = development_conversations(folder, messages)
    parts = {
        "development": [one for one in messages if one.conversation in development],
        "held out": [one for one in messages if one.conversation not in development],
        "all": messages,
    }
    print(f"{folder.name}: {milliseconds_each(folder):.2f} ms a message")
    for name, part in parts.items():
        needed = [one for one in part if one.id in keep]
        others = [one for one in part if one.id not in keep]
        areas = ", ".join(
            f"{label} {area_under_curve([*map(measure, needed)], [*map(measure, others)]):.3f}"
            for label, measure in MEASURES.items()
        )
        print(f"  {name:<12}{len(needed):>4} needed of {len(part):>4}: {areas}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder

    print("Cards for the invented transcripts")
    for path in sorted(TRANSCRIPTS.glob("*.txt")):
        found = outcomes(path)
        cards = [deserved for _, deserved, given in found if given]
        wanted = sum(deserved for _, deserved, _ in found)
        print(
            f"  {path.stem:<12}{len(found):>4} messages, {wanted} deserve one: "
            f"{len(cards)} given, {sum(cards)} of them rightly"
        )
    print("Cards for the invented messages")
    for path in sorted(MESSAGES.glob("*.txt")):
        precision, recall = precision_and_recall(path)
        print(f"  {path.stem:<12} precision {precision:.2f}, recall {recall:.2f}")
    for name in ("memora", "longmemeval"):
        report(folder / name)


if __name__ == "__main__":
    main()
