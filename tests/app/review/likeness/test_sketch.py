"""The quick first look never changes what the close reading finds."""

import random

from app.review.likeness import Claim
from app.review.likeness.sketch import Sketch
from store.words import stems
from tests.benchmarks.realistic import realistic_rows

FRAMES = (
    "The favourite dish is {}",
    "The {} is the project lead",
    "Mira works at {} as an engineer",
    "Atlas uses {} for payments",
    "In Atlas, the supplier is {}",
    "The supplier changed to {}",
    "{} is the manager",
    "The database is {} for billing reports",
)
FILLINGS = [
    "spicy",
    "roasted",
    "lamb",
    "Quill",
    "Northern",
    "Harbour",
    "Works",
    "green",
    "of",
    "and",
]


def reworded(chance, text, others):
    parts = text.rstrip(".").split()
    at = chance.randrange(len(parts))
    word = parts[at]
    match chance.randrange(9):
        case 0:
            parts[at] = word[:3] + word[4:5] + word[3:4] + word[5:]
        case 1:
            parts[at] = f"{word[:4]} {word[4:]}"
        case 2:
            parts[at] = chance.choice([word + "s", word.upper(), "un" + word, "not " + word])
        case 3:
            parts = [str(int(one) + 1) if one.isdecimal() else one for one in parts]
        case 4:
            parts = parts[: at + 1]
        case 5:
            parts[at : at + 3] = chance.choice(others).split()[-chance.randint(1, 6) :]
        case 6:
            parts = [one for one in parts if one != "the"]
        case 7:
            parts.insert(0, chance.choice(["Note that", "FYI:", "From now on"]))
        case 8:
            parts = ["is not" if one == "is" else one for one in parts]
    return " ".join(parts)


def pairs(count):
    chance = random.Random(1)
    texts = [row["statement"] for row in realistic_rows(count)]
    for text in texts:
        other = text
        for _ in range(chance.randint(1, 3)):
            other = reworded(chance, other, texts)
        yield text, other
        frame = chance.choice(FRAMES)
        fillings = (chance.sample(FILLINGS, chance.randint(1, 6)) for _ in range(2))
        yield tuple(frame.format(" ".join(one)) for one in fillings)
        yield text, chance.choice(texts)


def test_it_spares_only_pairs_that_neither_repeat_nor_clash(monkeypatch):
    claims = [[Claim(text, ("Mira", "Atlas")) for text in pair] for pair in pairs(1000)]
    spared = sum(not one._sketch.may_clash(other._sketch) for one, other in claims)
    quick = [(one.same_as(other), one.clash_with(other)) for one, other in claims]
    monkeypatch.setattr(Sketch, "may_be_same", lambda *_: True)
    monkeypatch.setattr(Sketch, "may_clash", lambda *_: True)

    for (one, other), found in zip(claims, quick, strict=True):
        assert found == (one.same_as(other), one.clash_with(other)), (one._text, other._text)
        if found[0]:
            terms = set(stems(other._text))
            assert any(map(terms.issuperset, one.twin_terms())), (one._text, other._text)
    assert min(spared, *(sum(map(bool, column)) for column in zip(*quick, strict=True))) > 100
