"""What a receipt says of each source. It can never be blanked, so it holds no path or name."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from app import wording
from app.exchange.sources import FORMAT_NAMES
from app.translation import Words, marked, tr, trn
from store.vocabulary import SourceFormat

MARKDOWN_FORMATS = frozenset(
    {
        *(SourceFormat.CLAUDE_CODE_MEMORY, SourceFormat.INSTRUCTIONS, SourceFormat.OPENCLAW),
        *(SourceFormat.BASIC_MEMORY, SourceFormat.MARKDOWN),
    }
)
REMOVABLE_FORMATS = MARKDOWN_FORMATS | {SourceFormat.MCP_MEMORY}
DATABASE_FORMATS = frozenset({SourceFormat.MEM0_HISTORY, SourceFormat.LANGGRAPH})
MOST_MEGABYTES = 256
# Searching without the words costs a fingerprint for each sentence.
MOST_MEGABYTES_LATER = 32
MOST_FILES = 20_000

_NUMBERS_SHOWN = 5
# By these the sentences about sources are known among a receipt's others.
_IMPORTED, _PASTED = " that you imported on ", " that you pasted on "


class SourceState(StrEnum):
    HOLDS = "holds"
    CLEAR = "clear"
    # No memory in it matches, but its other text could not be searched without the words.
    UNLISTED = "unlisted"
    REMOVED = "removed"
    UNREADABLE = "unreadable"
    NOT_LOOKED = "not_looked"
    PASTED = "pasted"


class Obstacle(StrEnum):
    MISSING = "missing"
    NO_PERMISSION = "no_permission"
    NOT_A_FILE = "not_a_file"
    DAMAGED = "damaged"
    OTHER_KIND = "other_kind"
    PLACE_ERASED = "place_erased"
    TOO_LARGE = "too_large"
    TOO_MUCH = "too_much"
    NO_WORDS = "no_words"
    CANCELLED = "cancelled"
    FAULT = "fault"


_LIMITS = {
    "most": MOST_MEGABYTES,
    "most_later": MOST_MEGABYTES_LATER,
    "files": MOST_FILES,
    "in_all": 2 * MOST_MEGABYTES,
}
_WHY = Words(
    {
        Obstacle.MISSING: marked("it was moved or deleted"),
        Obstacle.NO_PERMISSION: marked(
            "you have no permission to read it, or another program has it locked"
        ),
        Obstacle.NOT_A_FILE: marked("a pipe or a device has its name"),
        Obstacle.DAMAGED: marked("it is damaged, or no longer in a form that Memlens reads"),
        Obstacle.OTHER_KIND: marked("what you pointed to holds no memory of that kind"),
        Obstacle.PLACE_ERASED: marked("the record of where it lies was erased too"),
        Obstacle.TOO_LARGE: marked(
            "it is over the limit of {most} MB ({most_later} MB for a later look at "
            "conversations) or {files:,} files"
        ),
        Obstacle.TOO_MUCH: marked("{in_all} MB of other sources had been read already"),
        Obstacle.NO_WORDS: marked("what was forgotten is too short to be known again there"),
        Obstacle.CANCELLED: marked("that was cancelled"),
        Obstacle.FAULT: marked("a fault in Memlens stopped the reading"),
    }
)


class Hindrance(StrEnum):
    """Why Memlens cannot remove it from a kind of source from which it usually can."""

    ZIPPED = "zipped"
    OTHER_MEMORY = "other_memory"
    ENCODING = "encoding"
    LAYOUT = "layout"
    NEEDS_WORDS = "needs_words"


class ObstacleError(Exception):
    def __init__(self, obstacle: Obstacle) -> None:
        super().__init__(obstacle)
        self.obstacle = obstacle

    @property
    def state(self) -> SourceState:
        unopened = (Obstacle.PLACE_ERASED, Obstacle.TOO_LARGE, Obstacle.TOO_MUCH, Obstacle.NO_WORDS)
        return SourceState.NOT_LOOKED if self.obstacle in unopened else SourceState.UNREADABLE


@dataclass(frozen=True, slots=True, kw_only=True)
class SourceCheck:
    source_id: str
    format: SourceFormat
    imported_at: datetime
    state: SourceState = SourceState.NOT_LOOKED
    obstacle: Obstacle | None = None
    looked_at: datetime | None = None
    folder: bool = False
    # It was one note, which the removal deleted.
    deleted: bool = False
    # The places that hold it, and how many of those are not a forgotten memory of their own.
    found: int = 0
    traces: int = 0
    # The places that held it before a removal.
    before: int | None = None
    # The first few. In a database, rows.
    lines: tuple[int, ...] = ()
    # How many of the places have it in other words.
    reworded: int = 0
    # What stays and does not count as holding it: other memories with the very same words,
    # and files whose names have words of it.
    shared: int = 0
    file_names: int = 0
    hindrance: Hindrance | None = None

    @property
    def only_reworded(self) -> bool:
        return 0 < self.found == self.reworded

    @property
    def was_read(self) -> bool:
        return self.state not in (
            SourceState.UNREADABLE,
            SourceState.NOT_LOOKED,
            SourceState.PASTED,
        )

    @property
    def unit(self) -> str:
        return "row" if self.format in DATABASE_FORMATS else "line"

    @property
    def why(self) -> str | None:
        return _WHY[self.obstacle].format_map(_LIMITS) if self.obstacle else None

    @property
    def sentence(self) -> str:
        day = wording.local_day(self.imported_at)
        if self.state is SourceState.PASTED:
            return (
                f"The text{_PASTED}{day} left no file to look in. "
                "The program that it came from may still hold it."
            )
        it = f"The {'folder' if self.folder else 'file'}{_IMPORTED}{day}"
        if self.state is SourceState.NOT_LOOKED and not self.obstacle:
            return f"{it} was not changed, and may still hold it."
        return f"{it} ({FORMAT_NAMES[self.format]}) {self._finding()}.{self._remains()}"

    def _remains(self) -> str:
        said = [self.same_words, self.telling_names]
        return "".join(f" {one}." for one in said if one and self.was_read)

    @property
    def same_words(self) -> str | None:
        if not self.shared:
            return None
        return trn(
            "The same words stay there as another memory",
            "The same words stay there as {count} other memories",
            self.shared,
        )

    @property
    def telling_names(self) -> str | None:
        if not self.file_names:
            return None
        return trn(
            "The name of {count} file has words of it, and stays",
            "The names of {count} files have words of it, and stay",
            self.file_names,
        )

    def _finding(self) -> str:
        match self.state:
            case SourceState.HOLDS:
                places = wording.counted(self.found, "place")
                if self.before is not None:
                    places += f", down from {self.before:,}"
                where = f": {numbered(self.unit, self.lines)}" if self.lines else ""
                how = " in other words" if self.only_reworded else ""
                return f"still holds it{how}, in {places}{where}"
            case SourceState.CLEAR:
                return "was read, and no longer holds " + (
                    "this memory" if self.shared else "it in these words"
                )
            case SourceState.UNLISTED:
                return "no longer lists it, but may hold leftovers, which only the words would find"
            case SourceState.REMOVED:
                places = wording.counted(self.before or 0, "place")
                return f"held it in {places}. It was removed there, and a new reading found none"
            case SourceState.UNREADABLE:
                return f"could not be read, and may still hold it: {self.why}"
            case _:
                return f"was not looked in, and may still hold it: {self.why}"


def numbered(unit: str, numbers: Sequence[int]) -> str:
    """Such as "lines 3 and 8"."""
    listed = wording.listed_in_part([str(number) for number in numbers], _NUMBERS_SHOWN)
    count = max(len(numbers), 1)
    if unit == "row":
        return trn("row {numbers}", "rows {numbers}", count, numbers=listed)
    return trn("line {numbers}", "lines {numbers}", count, numbers=listed)


def is_about_a_source(sentence: str) -> bool:
    return _IMPORTED in sentence or _PASTED in sentence


def sentences_of(checks: Iterable[SourceCheck]) -> list[str]:
    said = Counter(check.sentence for check in checks)
    return [
        sentence + (f" The same goes for {wording.counted(n - 1, 'other')}." if n > 1 else "")
        for sentence, n in said.items()
    ]


def foretold(checks: Iterable[SourceCheck]) -> list[str]:
    """For the preview of an erasure."""
    return list(dict.fromkeys(map(_foretold, checks)))


def _foretold(check: SourceCheck) -> str:
    if check.state is SourceState.PASTED:
        return check.sentence
    day = wording.local_day(check.imported_at)
    if check.format in REMOVABLE_FORMATS:
        return tr(
            "The file that you imported on {day} is not changed by this. Afterwards Memlens "
            "looks whether it still holds it, and offers to remove it there.",
            day=day,
        )
    return tr(
        "The file that you imported on {day} is not changed by this. Afterwards Memlens looks "
        "whether it still holds it.",
        day=day,
    )
