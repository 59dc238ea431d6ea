"""Invented, model-labelled transcripts, a turn to a line.

A line starts with "+" if it deserves a card, "-" if it does not, and "A" if it is the assistant's.
"""

from pathlib import Path

from app.exchange.transcript import Turn
from app.selection.scores import CARRIES
from app.selection.scoring import score_conversation

TRANSCRIPTS = Path(__file__).parent / "transcripts"


def outcomes(path):
    """For each of the person's messages: its text, whether it deserves a card, and gets one."""
    lines = path.read_text("utf-8").splitlines()
    turns = [Turn(line[2:].replace("\\n", "\n"), by_person=line[0] != "A") for line in lines]
    return [
        (turn.text, line[0] == "+", any(one.carry.value >= CARRIES for one in scored.highlights))
        for line, turn, scored in zip(lines, turns, score_conversation(turns), strict=True)
        if scored
    ]
