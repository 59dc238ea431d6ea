"""Measures what a token budget recovers: python -m tests.benchmarks.recovery_cost FOLDER

A history is what people wrote for one Memora persona, one LongMemEval question or one LoCoMo
dialogue. Whole messages are taken in each method's order, passing over those that no longer fit.
The figure is the share of a history's needed messages that were taken, averaged over histories.
"""

import argparse
import random
from itertools import groupby
from pathlib import Path
from statistics import mean

from app.briefs.tokens import count_tokens
from tests.benchmarks.labelled_chats import (
    conversations_of,
    persona_of,
    read_rows,
    scored_messages,
)

BUDGETS = (0.02, 0.05, 0.1, 0.2, 0.4)
# Each puts a history in the order of choice. Of equal scores, the newer comes first.
METHODS = {
    "carry": lambda history: sorted(history, key=lambda one: one.carry)[::-1],
    "salience": lambda history: sorted(history, key=lambda one: one.salience)[::-1],
    "recency": lambda history: history[::-1],
    "chance": lambda history: random.Random(len(history)).sample(history, len(history)),
    "no memory": lambda history: [],
}


def memora(folder):
    keep = set(read_rows(folder / "keep.jsonl"))
    for _, history in groupby(sorted(scored_messages(folder), key=persona_of), key=persona_of):
        yield list(history), keep


def longmemeval(folder):
    messages = scored_messages(folder)
    for question in read_rows(folder / "questions.jsonl"):
        conversations = conversations_of(question)
        history = [one for one in messages if one.conversation in conversations]
        yield history, set(question["evidence"])


def locomo(folder):
    for dialogue in sorted(path for path in folder.iterdir() if path.is_dir()):
        questions = read_rows(dialogue / "questions.jsonl")
        # The fifth category's questions have no answer.
        needed = {ref for one in questions if one["category"] != 5 for ref in one["evidence"]}
        yield scored_messages(dialogue), needed


def tokens_in(history):
    return sum(count_tokens(one.text) for one in history)


def covered(history, needed, method, share):
    left = share * tokens_in(history)
    taken = set()
    for message in method(history):
        if (cost := count_tokens(message.text)) <= left:
            left -= cost
            taken.add(message.id)
    return len(taken & needed) / len(needed)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder

    for source in (memora, longmemeval, locomo):
        # Evidence that only an assistant wrote is out of every method's reach.
        cases = [
            (history, written)
            for history, needed in source(folder / source.__name__)
            if (written := needed & {one.id for one in history})
        ]
        size = mean(tokens_in(history) for history, _ in cases)
        print(f"\n{source.__name__}: {len(cases)} histories of {size:.0f} tokens on average")
        print(" " * 12 + "".join(f"{share:>7.0%}" for share in BUDGETS))
        for name, method in METHODS.items():
            shares = (mean(covered(*case, method, share) for case in cases) for share in BUDGETS)
            print(f"  {name:<10}" + "".join(f"{share:>7.3f}" for share in shares))


if __name__ == "__main__":
    main()
