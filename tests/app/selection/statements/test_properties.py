import random
import re

import pytest

from app.exchange.transcript import Turn
from app.review.limits import tidy_proposal
from app.selection.statements import candidates_in, draft_of
from app.selection.statements.lexicon import lexicons
from resources.words import word_lists_by_language

BITS = [
    *[
        "I",
        "I'm",
        "we",
        "you",
        "my",
        "your",
        "it",
        "she",
        "that",
        "the",
        "a",
        "not",
        "never",
        "don't",
        "always",
        "use",
        "need",
        "think",
    ],
    *[
        "except",
        "unless",
        "but",
        "and",
        "so",
        "if",
        "please",
        "tomorrow",
        "Friday",
        "May",
        "31",
        "2026-13-45",
        "5,000",
        "draft",
        "by",
    ],
    *[
        "jeg",
        "skal",
        "undtagen",
        "muszę",
        "jutro",
        "chyba",
        "że",
        "Mira",
        "Heron",
        "tests/",
        "*.sql",
        "https://example.org/a",
    ],
    *("next week", "for this edition,", "needs checking", "3 days ago", "Let's", "yes", "to do:"),
    *(".", ",", ";", ":", "?", "!", "\n", "\n- ", "`", "```", '"', "'", "(", ")", "[…]", " - "),
    *(
        "\x00",
        "\ud800",
        "\U000f0001",
        "İ",
        "ſ",
        "ß",
        "林",
        "🙂",
        "{item}",
        "\\1",
        "\t",
        "٣",
        "\r\n",
    ),
]
LEAD_INS = ["", "Oh, by the way, ", "No, I told you, ", "Just so you know, ", "Also, "]
CLAUSES = [
    "never keep more than {} backups",
    "I don't want {} columns",
    "we must not ship version {}",
    "the limit is not {} rows",
    "I need {} copies",
    "use {} workers",
    "we tried {} shards but they didn't help",
]
ENDINGS = ["", ", except on node {}", " unless port {} is not free", " if job {} fails"]
COUNTED = re.compile(r"\d+|\bnever\b|\bnot\b|n't", re.IGNORECASE)


@pytest.mark.parametrize("seed", range(4))
def test_any_text_gives_proposals_that_can_be_stored(around, seed):
    chance = random.Random(seed)
    made = 0
    for _ in range(150):
        text = " ".join(chance.choices(BITS, k=chance.randint(0, 25)))
        speaker = chance.choice([None, None, "Ida", "?", "\\1\x00"])
        turns = [Turn("Shall I use tabs?", False), Turn(text, chance.random() < 0.8, None, speaker)]
        start, end = sorted(chance.choices(range(len(text) + 1), k=2))
        start, end = chance.choice([(start, end), (0, len(text))])
        tidy_proposal(draft_of(turns, 1, start, end, around))
        for found in candidates_in(turns, 1, start, end, around):
            assert start <= found.start < found.end <= end
            start, made = found.end, made + 1
            assert tidy_proposal(found.proposal).triggers
            quote = re.sub("[\x00\ud800]", "\ufffd", text[found.start : found.end])
            assert found.proposal.quote == quote
    assert made > 10


@pytest.mark.parametrize("seed", range(3))
def test_no_number_or_negation_is_lost_or_invented(read, seed):
    chance = random.Random(seed)
    for _ in range(80):
        parts = [
            chance.choice(CLAUSES) + chance.choice(ENDINGS) for _ in range(chance.randint(1, 3))
        ]
        said = chance.choice([", and ", "; ", ". "]).join(parts)
        said = said.format(*chance.sample(range(40, 999), 6))
        proposals = [found.proposal for found in read(chance.choice(LEAD_INS) + said)]
        kept = " ".join(
            " ".join([one.statement, *(case.text for case in one.exceptions)]) for one in proposals
        )
        assert sorted(COUNTED.findall(kept.lower())) == sorted(COUNTED.findall(said.lower())), said


@pytest.mark.parametrize("unit", ["I use tabs, ", "a", "'a ", "1/", "so ", "`", "- x\n", "Ida "])
def test_a_huge_passage_is_read_in_part(around, unit):
    text = unit * (200_000 // len(unit))
    assert tidy_proposal(draft_of([Turn(text)], 0, 0, len(text), around)).quote in text


def test_every_list_compiles_and_names_lists_that_exist():
    languages = word_lists_by_language("statements")
    names = {name for lists in languages.values() for name in lists}
    for language, lists in languages.items():
        for name, entries in lists.items():
            assert len(lexicons()[language].rows(name)) == len(entries)
            assert set(re.findall(r"(?<!\?P)<([a-z_]+)>", " ".join(entries))) <= names
