"""What a look at a source found, with the paths and ids that a receipt may not hold."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from app import wording
from app.codec import to_plain
from app.exchange.origins import origin_of
from app.exchange.sources import FORMAT_NAMES
from app.forgetting.sources.checks import (
    MARKDOWN_FORMATS,
    REMOVABLE_FORMATS,
    Hindrance,
    Obstacle,
    SourceCheck,
    SourceState,
    numbered,
)
from app.forgetting.sources.spots import Spot, SpotKind
from app.forgetting.sources.text_file import real_path
from app.translation import tr
from store.vocabulary import SourceFormat

_PLACES_SHOWN = 8
_KEYS_SHOWN = 3
_REMARKS = {
    SpotKind.DELETED: tr("marked as deleted, but still there"),
    SpotKind.EARLIER: tr("as an earlier wording"),
    SpotKind.REWORDED: tr("in other words"),
    SpotKind.INSIDE: tr("within a memory that you did not forget"),
    SpotKind.BYTES: tr("in its bytes, outside the memories that it lists"),
}
_STATE_WORDS = {
    SourceState.HOLDS: tr("Still holds it"),
    SourceState.CLEAR: tr("No longer holds it in these words"),
    SourceState.UNLISTED: tr("No longer lists it"),
    SourceState.REMOVED: tr("Removed and checked"),
    SourceState.UNREADABLE: tr("Could not be read"),
    SourceState.NOT_LOOKED: tr("Not looked in"),
    SourceState.PASTED: tr("Pasted, so nowhere to look"),
}
_HINDRANCES = {
    Hindrance.ZIPPED: tr("it changes nothing inside a zip"),
    Hindrance.OTHER_MEMORY: tr("what is left is part of a memory that you did not forget"),
    Hindrance.ENCODING: tr("writing the file in its encoding would change other lines too"),
    Hindrance.LAYOUT: tr(
        "it changes only whole records on one line, and lines that no memory shares"
    ),
    Hindrance.NEEDS_WORDS: tr("only the forgotten words find that place, and the vault keeps none"),
}
_PRESSING = (
    *(SourceState.HOLDS, SourceState.UNREADABLE, SourceState.NOT_LOOKED, SourceState.PASTED),
    *(SourceState.UNLISTED, SourceState.REMOVED, SourceState.CLEAR),
)
_LOST = (Obstacle.MISSING, Obstacle.PLACE_ERASED, Obstacle.OTHER_KIND)


@dataclass(frozen=True, slots=True)
class SourceReport:
    check: SourceCheck
    # None when it was pasted, or the vault no longer knows where it lies.
    path: Path | None
    # Empty when this only repeats the receipt.
    spots: tuple[Spot, ...] = ()
    # Where else a copy is likely, beyond what was read.
    cautions: tuple[str, ...] = ()
    # What the check's `shared` and `file_names` count.
    shared: tuple[Spot, ...] = ()
    named_files: tuple[Path, ...] = ()
    # This look had the words, which a later one will lack.
    has_words: bool = False

    @property
    def verdict(self) -> str:
        check = self.check
        if check.state is SourceState.HOLDS and check.only_reworded:
            return tr("Still holds it in other words")
        if self.is_gone and check.file_names:
            gone = tr("Removed") if check.state is SourceState.REMOVED else tr("No longer holds it")
            return tr("{gone}, except in a file’s name", gone=gone)
        if check.state is SourceState.CLEAR and check.shared:
            return tr("No longer holds this memory")
        return _STATE_WORDS[check.state]

    @property
    def is_gone(self) -> bool:
        return self.check.state in (SourceState.CLEAR, SourceState.REMOVED)

    @property
    def kind(self) -> str:
        return FORMAT_NAMES[self.check.format]

    @property
    def removable(self) -> bool:
        check = self.check
        if check.state is not SourceState.HOLDS or check.format not in REMOVABLE_FORMATS:
            return False
        return self.path is not None and not self.why_not_removable

    @property
    def why_not_removable(self) -> str | None:
        hindrance = self.check.hindrance
        if self.check.state is not SourceState.HOLDS or hindrance is None:
            return None
        if hindrance is Hindrance.NEEDS_WORDS and self.has_words:
            return None
        return tr("Memlens cannot remove it there: {hindrance}.", hindrance=_HINDRANCES[hindrance])

    @property
    def advice(self) -> list[str]:
        """What the owner can do where Memlens cannot."""
        said = () if self.removable else (self.why_not_removable, self.how_to_delete)
        return list(filter(None, said))

    def later(self) -> "SourceReport":
        """For a command, whose advice is followed when the words are gone."""
        return replace(self, has_words=False)

    @property
    def lost(self) -> bool:
        """The owner can help by pointing to it."""
        if self.check.state in (SourceState.PASTED, SourceState.REMOVED):
            return False
        return self.path is None or self.check.obstacle in _LOST

    @property
    def may_be_folder(self) -> bool:
        return self.check.format in MARKDOWN_FORMATS

    @property
    def how_to_delete(self) -> str | None:
        if self.is_gone:
            return None
        if origin := origin_of(self.check.format):
            return origin.how_to_delete
        if self.check.state is SourceState.HOLDS:
            return tr("To delete it there, take it out of the file, or delete the file.")
        return None

    @property
    def findings(self) -> list[str]:
        """Where it is, or why that is not known, and what stays beside it."""
        # The removal may delete such a file, and lists the names that stay.
        spared = replace(self, named_files=(), check=replace(self.check, file_names=0))
        return [*self._whereabouts(), *(spared if self.removable else self).remains()]

    def remains(self, deleted: Collection[Path] = ()) -> list[str]:
        check, path, lines = self.check, self.path, []
        if not check.was_read:
            return []
        if self.shared and path:
            own = (replace(spot, kind=SpotKind.MEMORY) for spot in self.shared)
            lines.append(f"{check.same_words}: {'; '.join(places_in_words(own, path, check.unit))}")
        elif check.shared:
            lines.append(f"{check.same_words}.")
        if self.named_files and path:
            names = [name_within(file, path) for file in self.named_files if file not in deleted]
            if names:
                listed = wording.listed_in_part(names, _PLACES_SHOWN)
                lines.append(
                    tr(
                        "{telling_names}: {listed}. Memlens renames no file, so rename it and any "
                        "link to it yourself.",
                        telling_names=replace(check, file_names=len(names)).telling_names,
                        listed=listed,
                    )
                )
        elif check.file_names:
            lines.append(f"{check.telling_names}.")
        return lines

    def _whereabouts(self) -> list[str]:
        check = self.check
        if self.spots and self.path:
            return places_in_words(self.spots, self.path, check.unit)
        match check.state:
            case SourceState.HOLDS:
                where = f": {numbered(check.unit, check.lines)}" if check.lines else ""
                day = wording.local_day(check.looked_at or check.imported_at)
                return [
                    tr(
                        "On {day} it was in {places}{where}.",
                        day=day,
                        places=wording.counted(check.found, "place"),
                        where=where,
                    )
                ]
            case SourceState.REMOVED:
                places = wording.counted(check.before or 0, "place")
                return [
                    tr(
                        "It was in {places} before, and in none when it was read again.",
                        places=places,
                    )
                ]
            case SourceState.UNLISTED:
                return [tr("No memory in it matches. Leftovers can only be found with the words.")]
        return [f"{check.why[0].upper()}{check.why[1:]}."] if check.why else []


def most_pressing_first(reports: Iterable[SourceReport]) -> list[SourceReport]:
    return sorted(reports, key=lambda report: _PRESSING.index(report.check.state))


def tally(reports: Iterable[SourceReport]) -> str:
    """Such as "still holds it (2), could not be read (1)"."""
    counts = Counter(report.verdict.lower() for report in most_pressing_first(reports))
    return ", ".join(f"{verdict} ({count:,})" for verdict, count in counts.items())


def places_in_words(spots: Iterable[Spot], source: Path, unit: str = "line") -> list[str]:
    groups: dict[tuple[Path, str | None, str | None], list[Spot]] = defaultdict(list)
    for spot in spots:
        groups[spot.file, spot.member, _REMARKS.get(spot.kind)].append(spot)
    lines = []
    for (file, member, remark), group in list(groups.items())[:_PLACES_SHOWN]:
        numbers = sorted({spot.line for spot in group if spot.line})
        keys = list(dict.fromkeys(spot.key for spot in group if spot.key))
        is_note = file.suffix.lower() == ".md"
        parts = [
            member or name_within(file, source),
            numbered(unit, numbers) if numbers else None,
            tr("id {names}", names=wording.listed_in_part(keys, _KEYS_SHOWN))
            if keys and not is_note
            else None,
            remark,
        ]
        lines.append(", ".join(filter(None, parts)))
    if (more := len(groups) - _PLACES_SHOWN) > 0:
        lines.append(tr("and {other_places}", other_places=wording.counted(more, "other place")))
    return lines


def name_within(file: Path, source: Path) -> str:
    """A file that a link leads out to keeps its whole path."""
    for folder in (real_path(source), real_path(source.parent)):
        if file != folder and file.is_relative_to(folder):
            return file.relative_to(folder).as_posix()
    return str(file)


def cautions_about(check: SourceCheck, path: Path) -> tuple[str, ...]:
    cautions = []
    real = real_path(path)
    if any(_is_repository(folder) for folder in (real, *real.parents)):
        cautions.append(
            tr("It is in a Git repository, whose history keeps whatever was committed.")
        )
    if check.format is SourceFormat.CLAUDE_CODE_MEMORY:
        cautions.append(tr("Claude Code’s transcripts of your conversations may hold it too."))
    return tuple(cautions)


def reports_json(reports: Sequence[SourceReport]) -> list[dict[str, Any]]:
    return [
        {
            **to_plain(report.check),
            "path": report.path and str(report.path),
            "why": report.check.why,
            "places": [spot_json(spot) for spot in report.spots],
            "removable": report.later().removable,
            "why_not_removable": report.later().why_not_removable,
            "same_words": [spot_json(spot) for spot in report.shared],
            "named_files": [str(file) for file in report.named_files],
            "how_to_delete": report.how_to_delete,
            "cautions": list(report.cautions),
        }
        for report in reports
    ]


def spot_json(spot: Spot) -> dict[str, Any]:
    fields = {"member": spot.member, "line": spot.line, "kind": spot.kind.value, "id": spot.key}
    return {"file": str(spot.file), **fields}


def _is_repository(folder: Path) -> bool:
    try:
        return (folder / ".git").exists()
    except OSError:
        return False
