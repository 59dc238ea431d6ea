"""Invented memories that read like real ones, and queries for them. The same seed gives the same.

python -m tests.benchmarks.realistic COUNT > rows.jsonl
"""

import itertools
import json
import random
import sys
from datetime import date, timedelta
from typing import NamedTuple

from tests.benchmarks import realistic_words as words

MEMORIES_PER_PERSON, MEMORIES_PER_PROJECT = 100, 1000
_STARTS = ("b", "br", "c", "d", "dr", "f", "g", "h", "k", "l", "m", "n", "p", "r", "s", "t", "v")
_SYLLABLES = [start + vowel for start in _STARTS for vowel in "aeiou"]
_FIRST_DAY, _DAYS = date(2023, 1, 1), 1000
_SAMPLED_FOR_QUERIES = 5000


class Query(NamedTuple):
    """Two ways to ask for one memory. `keywords` stand in its statement exactly so."""

    keywords: str
    question: str
    row: dict


def realistic_rows(count, seed=1):
    """In the plain shape that `import` reads. People and projects grow in number with `count`."""
    return (row for row, _, _ in _memories(count, _World(count, random.Random(seed))))


def further_rows(count, size, batch, seed=1):
    """News about the people and projects of `realistic_rows(size, seed)`. Batches differ."""
    world = _World(size, random.Random(seed))
    world.chance.seed(f"{seed} {batch}")
    return [row for row, _, _ in _memories(count, world)]


def realistic_queries(count, size, seed=1):
    """`count` queries, each for another of `realistic_rows(size, seed)`."""
    memories = list(_memories(min(size, _SAMPLED_FOR_QUERIES), _World(size, random.Random(seed))))
    return [
        Query(slots["it"], question.format_map(slots), row)
        for row, question, slots in random.Random(seed).sample(memories, count)
    ]


def write_rows(path, count, seed=1):
    with path.open("w", encoding="utf-8") as stream:
        stream.writelines(json.dumps(row) + "\n" for row in realistic_rows(count, seed))


def _memories(count, world):
    said = set()
    patterns = [(kind, *one) for kind, some in words.PATTERNS.items() for one in some]
    while len(said) < count:
        kind, sentence, question, *valued = world.chance.choice(patterns)
        slots = _Slots(world)
        endings = world.chance.sample(words.ENDINGS, world.chance.choice((0, 0, 1, 1, 1, 2)))
        statement = (sentence + " " * bool(endings) + ", ".join(endings) + ".").format_map(slots)
        if statement in said:
            continue
        row = {"statement": statement, "kind": kind, "source_ref": f"note-{len(said)}"}
        said.add(statement)
        for attribute, value in valued:
            row |= {"attribute": attribute.format_map(slots), "value": value.format_map(slots)}
        yield row | _details(world.chance, kind, slots), question, slots


def _details(chance, kind, slots):
    details = {}
    if "person" in slots:
        details["person"] = slots["person"]
    if "project" in slots or "person" not in slots or chance.random() < 0.6:
        details["project"] = slots["project"]
    if chance.random() < 0.5:
        details["said_at"] = (_FIRST_DAY + timedelta(chance.randrange(_DAYS))).isoformat()
    if kind in ("preference", "constraint") and chance.random() < 0.15:
        details["exception"] = chance.choice(words.EXCEPTIONS).format_map(slots)
    if kind == "decision":
        details |= chance.choice(({}, {}, {"authority": "decision"}, {"certainty": "proposed"}))
    return details


class _World:
    """Who and what there is. A few of each are named often, and most seldom."""

    def __init__(self, count, chance):
        self.chance = chance
        surnames = self._names(max(count // MEMORIES_PER_PERSON, 8), "son ski ez ard man ini ova")
        self._lists = {
            "person": [f"{chance.choice(words.FIRST_NAMES)} {one}" for one in surnames],
            "project": self._names(max(count // MEMORIES_PER_PROJECT, 3), "ra lis on via"),
            # New words keep coming as a text grows, but ever more slowly.
            "product": self._names(int(20 * count**0.55) + 10, "ly ix base flow kit desk"),
            "place": self._names(int(6 * count**0.5) + 10, "ton burg ford vik mouth dale"),
            "noun": words.NOUNS,
            "topic": words.TOPICS,
            "adjective": words.ADJECTIVES,
            "verbs": words.VERBS,
            "role": words.ROLES,
            "pastime": words.PASTIMES,
            "food": words.FOODS,
            "channel": words.CHANNELS,
            "reason": words.REASONS,
            "day": words.DAYS,
            "month": words.MONTHS,
        }
        self._weights = {
            name: list(itertools.accumulate(1 / (rank + 4) for rank in range(len(choices))))
            for name, choices in self._lists.items()
        }

    def pick(self, name):
        return self.chance.choices(self._lists[name], cum_weights=self._weights[name])[0]

    def _names(self, count, endings):
        names = {}
        while len(names) < count:
            stem = "".join(self.chance.choices(_SYLLABLES, k=self.chance.choice((2, 2, 3))))
            names[stem.title() + self.chance.choice(endings.split())] = None
        return list(names)


class _Slots(dict):
    """The words of one memory, each drawn when a sentence first asks. "noun2" is another noun."""

    def __init__(self, world):
        self._world = world

    def __missing__(self, slot):
        self[slot] = self._draw(slot)
        return self[slot]

    def _draw(self, slot):
        chance, name = self._world.chance, slot.removesuffix("2")
        if name in ("verb", "verbed"):
            return self["verbs" + slot.removeprefix(name)][name == "verbed"]
        if name in ("a_role", "an_adjective"):
            word = self[name.partition("_")[2]]
            return f"{'an' if word[0] in 'aeiou' else 'a'} {word}"
        made = {
            "it": lambda: f"{self['topic']} {self['noun']}",
            "name": lambda: self["person"] if chance.random() < 0.6 else self["person"].split()[0],
            "other": lambda: self._world.pick("person"),
            "amount": lambda: f"{chance.randint(2, 900) * chance.choice((10, 50, 100)):,}",
            "number": lambda: chance.randint(2, 60),
            "version": lambda: f"{chance.randint(1, 12)}.{chance.randint(0, 9)}",
            "date": lambda: f"{chance.randint(1, 28)} {self['month']} {chance.randint(2024, 2028)}",
        }
        return made[name]() if name in made else self._world.pick(name)


if __name__ == "__main__":
    sys.stdout.writelines(json.dumps(row) + "\n" for row in realistic_rows(int(sys.argv[1])))
