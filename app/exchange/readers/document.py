"""A file's text, with the parsing that several readers share done once."""

import re
from functools import cached_property
from pathlib import Path

from app.exchange.readers.json_records import JsonRecords, scan_json
from app.exchange.readers.limits import MAX_TITLE_LINES
from app.progress import Progress

_JSON_START = re.compile(r"""\s*+(?:\{\s*+(?:["'}]|\w+:|\Z)|\[\s*+(?:[\[\]{"]|\Z))""")
_JSON_LINE = re.compile(r'^[ \t]*+(?:\{\s*+"|\[\s*+\{)', re.MULTILINE)


class Document:
    def __init__(
        self, text: str, progress: Progress, name: str = "", path: Path | None = None
    ) -> None:
        self.text = text
        # The file's own name, which is empty for pasted text. It is only ever a hint.
        self.name = name
        # The file on disk, or the zip that it lies in.
        self.path = path
        self.starts_as_json = bool(_JSON_START.match(text))
        self._progress = progress

    @cached_property
    def first_lines(self) -> list[str]:
        return self.text[:1_000_000].split("\n", MAX_TITLE_LINES)[:MAX_TITLE_LINES]

    @cached_property
    def json(self) -> JsonRecords | None:
        """None unless the text is JSON, or becomes JSON after some bad lines."""
        if self.starts_as_json or _JSON_LINE.search("\n".join(self.first_lines)):
            return scan_json(self.text, self._progress)
        return None
