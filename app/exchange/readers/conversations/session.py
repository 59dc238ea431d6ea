"""What the logs of coding agents have in common: one conversation, which grows line by line."""

from abc import ABC, abstractmethod
from collections.abc import Iterable

from app.exchange.readers.conversations.findings import Findings
from app.exchange.readers.conversations.json_stream import Record
from app.exchange.transcript import Turn
from store.records import Moment


class Session(ABC):
    """`ref`, `folder` and `started_at` are final by the first turn, so every read agrees."""

    def __init__(self, name: str, findings: Findings) -> None:
        self.findings = findings
        self.turns: list[Turn] = []
        # The file's name stands in for a missing id.
        self.ref = name
        self.folder: str | None = None
        self.started_at: Moment | None = None
        self.title: str | None = None
        self.is_subagent = False

    @abstractmethod
    def take(self, record: Record) -> None: ...

    @abstractmethod
    def continue_after(self, earlier: Iterable[Iterable[Record]]) -> None:
        """Drops the turns so far. `earlier` offers ever more of what lies before the bookmark."""
