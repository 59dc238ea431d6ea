"""The first look at a source must let through all that judging every record finds."""

import json
import random
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.forgetting.plan import copy_spans
from app.forgetting.sources.looking import recogniser_of, survey_all
from app.forgetting.sources.spots import SpotKind
from app.forgetting.sources.text_file import lines_holding
from app.progress import Progress
from store.needles import Matcher, Needles
from tests.support.forgetting import forget_saying
from tests.support.stores import bring

FACT = "Keeps the café’s spare key under the zeppelin"
SECRET = "The zeppelin hangar’s password is {}"
OTHERS = [{"statement": f"Rows boat {n} on Sundays", "person": "Bo"} for n in range(30)]
DAY_FIRST = {"statement": "Sails at Christmas", "said_at": "25/12/2025"}
LATER = [
    {"statement": FACT, "person": "Ida"},
    {"statement": FACT, "person": "Ida", "said_at": "03/04/2025"},
    {"statement": FACT, "person": "Bo"},
    {"statement": "KEEPS the cafe\u0301's spare\bkey, under the Zéppelin!", "person": "Ida"},
    {"statement": "Is keeping spare keys of the café under zeppelins", "person": "Ida"},
    {"statement": "Is keeping spare keys of the café under zeppelins", "person": "Bo"},
    {"statement": "Has a secret", "person": "Bo", "quote": f"She said:\n{FACT}"},
    {"statement": SECRET.format("xK93mQ7z!"), "person": "Ida"},
    {"statement": FACT, "status": "nonsense"},
]


def write(path, records, draw):
    lines = [json.dumps(one, ensure_ascii=draw.random() < 0.5) for one in records]
    if path.suffix == ".json":
        lines = ["[", *(f"{line}," for line in lines[:-1]), lines[-1], "]"]
    path.write_bytes(draw.choice(["\n", "\r\n", "\n\n"]).join(lines).encode())


def look(vault, receipt, trail):
    recogniser = recogniser_of(vault, receipt)
    [(report, survey)] = survey_all(receipt.source_checks, recogniser, trail, Progress())
    judged = sum(not one.cleared for items in survey.items.values() for one in items)
    return (report.spots, report.shared, replace(report.check, looked_at=None)), judged


@pytest.mark.parametrize("name", ["rows.jsonl", "rows.json"])
def test_it_finds_what_judging_every_record_finds(vault, tmp_path, name):
    path, draw = tmp_path / name, random.Random(8)
    own = [LATER[0], {"statement": SECRET.format("hunter22!"), "person": "Ida"}]
    write(path, [*OTHERS, *own], draw)
    bring(vault, path)
    looked = forget_saying(vault, "zeppelin")
    kinds, shortcuts = set(), 0

    for _ in range(25):
        records = [*OTHERS, DAY_FIRST, *draw.sample(LATER, 5), *own[: draw.choice([0, 2, 2, 2])]]
        write(path, draw.sample(records, len(records)), draw)
        quick, judged = look(vault, looked.receipt, looked.trail)
        plain, everything = look(vault, looked.receipt, replace(looked.trail, digests=None))
        assert quick == plain
        kinds |= {spot.kind for spot in quick[0]}
        shortcuts += judged < everything / 2

    assert kinds >= {SpotKind.MEMORY, SpotKind.REWORDED}
    assert name == "rows.json" or kinds >= {SpotKind.INSIDE, SpotKind.TEXT}
    assert 10 < shortcuts < 25


@given(st.lists(st.lists(st.sampled_from(["red", "Réd", "fox", "-", "den", "x"]), max_size=3)))
def test_lines_are_found_as_in_the_whole_text(rows):
    lines = [" ".join(row) + "\n" for row in rows]
    matcher, text = Matcher(Needles(frozenset(["red fox", "fox den red", "den"]))), "".join(lines)
    plain = {text.count("\n", 0, start) + 1 for start, _ in copy_spans(matcher, text)}
    assert lines_holding(lines, matcher) == plain
