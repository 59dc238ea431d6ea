"""Invented memories of about twelve words, with a natural spread of common and rare words."""

import itertools
import json
import random

_COMMON = (
    "the report meeting budget draft review launch client team weekly prefers needs moved "
    "before after with for deadline design invoice travel release database summary"
)
_SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprstvz" for vowel in "aeiou"]
_KINDS = ("fact", "fact", "preference", "decision", "constraint", "open_loop", "episode")


def invented_rows(count, seed=1):
    chance = random.Random(seed)

    def word():
        return "".join(chance.choices(_SYLLABLES, k=chance.randint(2, 4)))

    vocabulary = _COMMON.split() + [word() for _ in range(50_000)]
    weights = list(itertools.accumulate(1 / rank for rank in range(1, len(vocabulary) + 1)))
    people = [f"{word().title()} {word().title()}" for _ in range(max(count // 200, 5))]
    projects = [word().title() for _ in range(max(count // 2500, 3))]
    for number in range(count):
        text = " ".join(chance.choices(vocabulary, cum_weights=weights, k=chance.randint(7, 15)))
        person = chance.choice(people)
        yield {
            "statement": f"{person.split()[0]} {text}",
            "person": person,
            "project": chance.choice([None, *projects]),
            "kind": chance.choice(_KINDS),
            "source_ref": f"note-{number}",
        }


def write_corpus(path, count):
    with path.open("w", encoding="utf-8") as stream:
        stream.writelines(json.dumps(row) + "\n" for row in invented_rows(count))
