"""Invented, model-labelled transcripts, a turn to a line.

A line starts with "+" if it deserves a card, "-" if it does not, and "A" if it is the assistant's.
"""

from datetime import date
from pathlib import Path

from app.exchange.transcript import Turn
from app.selection.scores import CARRIES
from app.selection.scoring import score_conversation
from app.selection.statements import candidates_in
from app.selection.surroundings import Surroundings

TRANSCRIPTS = Path(__file__).parent / "transcripts"
# In these, each message stands alone, or after the assistant's question on the line above.
MESSAGES = Path(__file__).parent / "messages"
AROUND = Surroundings(today=date(2026, 11, 3), project="Cedar")


def read_turns(path):
    lines = path.read_text("utf-8").splitlines()
    return lines, [Turn(line[2:].replace("\\n", "\n"), by_person=line[0] != "A") for line in lines]


def gets_a_card(turns):
    """The last turn both carries and can be worded."""
    return any(
        candidates_in(turns, len(turns) - 1, one.start, one.end, AROUND)
        for one in score_conversation(turns)[-1].highlights
        if one.carry.value >= CARRIES
    )


def precision_and_recall(path):
    lines, turns = read_turns(path)
    carded = [
        line[0]
        for at, line in enumerate(lines)
        if line[0] != "A" and gets_a_card(turns[at - (at and lines[at - 1][0] == "A") : at + 1])
    ]
    right = carded.count("+")
    return right / len(carded), right / sum(line[0] == "+" for line in lines)


def outcomes(path):
    """For each of the person's messages: its text, whether it deserves a card, and gets one."""
    lines, turns = read_turns(path)
    return [
        (turn.text, line[0] == "+", any(one.carry.value >= CARRIES for one in scored.highlights))
        for line, turn, scored in zip(lines, turns, score_conversation(turns), strict=True)
        if scored
    ]
