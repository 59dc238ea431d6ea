"""What a reader has to say about one file, without quoting it."""

from collections import Counter
from enum import Enum

from app.exchange.readers.conversations.limits import MAX_MESSAGE_CHARACTERS
from app.exchange.readers.records import add_problem
from app.exchange.reading import Problem


class Remark(Enum):
    """Things that are counted, and told once."""

    CUT = f"Messages cut at {MAX_MESSAGE_CHARACTERS:,} characters: {{:,}}."
    DAMAGED = "Messages with a damaged character, shown as \ufffd: {:,}."
    EMPTY = "Conversations without a message, left out: {:,}."
    OFF_BRANCH = "Messages that an edit or a retry replaced, left out: {:,}."
    SHAPELESS = "Messages in a shape that Memlens does not know, left out: {:,}."
    SUBAGENT = "Transcripts of subagents, left out because no person writes in them: {:,}."
    UNWRITTEN = "Sessions in which nobody has written yet: {:,}."
    UNCLEAR_DATE = (
        "Dates that are unclear, left out while their messages are kept: {:,}. "
        "Write them like 2026-03-25."
    )


class Findings:
    def __init__(self) -> None:
        self.problems: list[Problem] = []
        self.remarks: Counter[Remark] = Counter()
        self.encoding_note: str | None = None

    def problem(self, line: int, message: str) -> None:
        add_problem(self.problems, line, message)

    def remark(self, remark: Remark, times: int = 1) -> None:
        if times:
            self.remarks[remark] += times
