"""What a search for names comes to, and what to do. A name is told by its number, never itself."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from app import wording
from app.forgetting.backup_search import delete_them, the_backups
from app.forgetting.sought import everyday_names
from app.forgetting.verify import PLACE_LABELS, Findings, Place
from app.reports import sightings
from app.reports.sightings import Sighting, described
from app.reports.spellings import Spelling
from store.needles import SHORTEST_IN_RAW_BYTES, squash

_FIXES = {
    sightings.MEMORY: "Search for the name, and forget the memories that mean this person.",
    sightings.PAGE: "Open the page, choose “Forget…”, and tick the mentions that it offers.",
    sightings.MARKER: (
        "The marker keeps the name on purpose, to refuse anything new about them. Keep it, or "
        "forget that page too, after which nothing keeps them out."
    ),
    sightings.AGENT: "An agent’s name is never erased. Check whether it means this person.",
}
_BY_FORGETTING = (
    "If they have no page, add them as a person and forget them: that blanks the name in "
    "messages, checkpoints, paths and the rest."
)
_LEFTOVER_FIXES = {
    Place.BRIEF_FILES: "Take it out of the INDEX.md file by hand.",
    Place.OTHER_FILES: (
        "Remove what does not belong in the vault’s folder. What agents sent while it was locked "
        "is taken in at the next unlock."
    ),
    Place.UNFINISHED_ERASURES: "Open the newest receipt and choose “Check again”.",
}
_REBUILD = "Let “memlens doctor” repair the search index."
_CLEAN_FILES = "Add them as a person and forget them again, which cleans the vault’s files."


@dataclass(frozen=True, slots=True)
class Finding:
    code: str
    sentence: str
    fix: str


def failures(seen: Sequence[Sighting], searched: Findings) -> Iterator[Finding]:
    for label, sighting in zip(_labels(len(seen)), seen, strict=True):
        if kinds := dict.fromkeys(sighting.whole.values()):
            rest = _FIXES[sightings.PAGE] if sightings.PAGE in kinds else _BY_FORGETTING
            fixes = dict.fromkeys(_FIXES.get(kind, rest) for kind in kinds)
            yield Finding(
                "never_store_marker" if [*kinds] == [sightings.MARKER] else "name_in_records",
                f"{label.capitalize()} is in {described(sighting.whole)}.",
                " ".join(fixes),
            )
    subject = f"{'The name' if len(seen) == 1 else 'One of the names'}, or a part of it,"
    in_records = any(sighting.whole for sighting in seen)
    if holding := searched.backups.holding:
        yield Finding(
            "name_in_backups",
            f"{subject} is in {wording.counted(len(holding), 'backup')}.",
            "Forgetting cleans the backups too."
            if in_records
            else f"{the_backups(holding)} must go. {delete_them(holding)}.",
        )
    places = [place for place in Place if searched.counts[place] and place is not Place.BACKUPS]
    if in_records:
        # The other places follow from the records, and are cleaned with them.
        places = [place for place in places if place in _LEFTOVER_FIXES]
    for fix in dict.fromkeys(map(_leftover_fix, places)):
        labels = [f"“{PLACE_LABELS[place]}”" for place in places if _leftover_fix(place) == fix]
        yield Finding("name_in_files", f"{subject} is under {wording.listed(labels)}.", fix)
    if searched.problem:
        yield Finding(
            "unreadable",
            "Not everything could be read.",
            f"{searched.problem} If the vault is damaged, “memlens doctor” says what to do.",
        )


def cautions(spellings: Sequence[Spelling], seen: Sequence[Sighting]) -> Iterator[Finding]:
    """They do not fail the check, but whoever relies on it should know."""
    for label, spelling, sighting in zip(_labels(len(seen)), spellings, seen, strict=True):
        if sighting.in_part:
            yield Finding(
                "part_of_name",
                f"A part of {label} stands alone in {described(sighting.in_part)}.",
                "It may be someone else. Search for it; to make it count, type it as a name too.",
            )
        if sighting.inside_words:
            yield Finding(
                "inside_words",
                f"Letters of {label} are inside longer words in "
                f"{described(sighting.inside_words)}.",
                "It may be chance, an address, or the name with an ending. Type such forms too.",
            )
        if sighting.whole and spelling.wholes <= everyday_names():
            yield Finding(
                "everyday_word",
                f"{label.capitalize()} is also an everyday word, and counts wherever it stands.",
                "Type the full name to tell the two apart.",
            )
        if not sighting.whole and len(squash(spelling.typed)) < SHORTEST_IN_RAW_BYTES:
            yield Finding(
                "short_name",
                f"{label.capitalize()} is so short that random bytes would spell it. It was sought "
                "in all records, indexes and pages, but not in unused space or stray files.",
                "Type the full name too, if there is one.",
            )


def _labels(count: int) -> list[str]:
    return ["the name"] if count == 1 else [f"name {number + 1}" for number in range(count)]


def _leftover_fix(place: Place) -> str:
    if place is Place.INDEX_TERMS:
        return _REBUILD
    return _LEFTOVER_FIXES.get(place, _CLEAN_FILES)
