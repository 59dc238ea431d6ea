"""What a search for names comes to, and what to do. A name is told by its number, never itself."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from app import wording
from app.forgetting.backup_search import delete_them, the_backups
from app.forgetting.kept import (
    CHANGE_MODEL,
    FORGET_AGAIN,
    MOVE_MODEL,
    NEW_VAULT,
    RENAME_PAGE,
    STOP_FILE,
    Kept,
    some_ids,
)
from app.forgetting.sought import everyday_names
from app.forgetting.verify import PLACE_LABELS, Findings, Place
from app.reports import sightings
from app.reports.sightings import Sighting, described
from app.reports.spellings import Spelling
from app.wording import Noun
from store.needles import SHORTEST_IN_RAW_BYTES, squash

# The findings are signed, so none of these words is translated.
BACKUP = ("backup", "backups")
_FIXES = {
    sightings.MEMORY: "Look at them, and forget those that mean this person.",
    sightings.PAGE: (
        "Open the page, choose “Forget…”, and tick the mentions that it offers. If the page "
        f"should stay, {RENAME_PAGE}, then {FORGET_AGAIN}."
    ),
    sightings.MARKER: (
        "The marker keeps the name on purpose, to refuse anything new about them. Keep it, or "
        "forget that page too, after which nothing keeps them out."
    ),
    sightings.LIVE_INDEX_PATH: f"Forgetting leaves it. {STOP_FILE}. Then {FORGET_AGAIN}.",
    sightings.MODEL: f"Forgetting leaves it. {CHANGE_MODEL}. Then {FORGET_AGAIN}.",
    sightings.MEANING_MODEL: f"Forgetting leaves it. {MOVE_MODEL}. Then {FORGET_AGAIN}.",
}
_BY_FORGETTING = (
    "Forgetting the person blanks the name there. If they have no page, add them as a person first."
)
_LEFTOVER_FIXES = {
    Place.BRIEF_FILES: "Take it out of the INDEX.md file by hand.",
    Place.OTHER_FILES: (
        "Remove what does not belong in the vault’s folder. What agents sent while it was locked "
        "is taken in at the next unlock."
    ),
    Place.UNFINISHED_ERASURES: "Open the newest receipt and choose “Check again”.",
}
_REBUILD = "Let “Check for damage” (“memlens doctor”) repair the search index."
_CLEAN_FILES = "Add them as a person and forget them again, which cleans the vault’s files."


@dataclass(frozen=True, slots=True)
class Holder:
    kind: str
    # For a backup, its file name.
    id: str


@dataclass(frozen=True, slots=True)
class Finding:
    code: str
    sentence: str
    fix: str
    # All of them, where the sentences name only the first few.
    records: tuple[Holder, ...] = ()


def failures(seen: Sequence[Sighting], searched: Findings) -> Iterator[Finding]:
    for label, sighting in zip(_labels(len(seen)), seen, strict=True):
        if kinds := dict.fromkeys(sighting.whole.values()):
            yield Finding(
                "never_store_marker" if [*kinds] == [sightings.MARKER] else "name_in_records",
                f"{label.capitalize()} is in {described(sighting.whole)}.",
                _fixes(sighting.whole),
                _holders(sighting.whole),
            )
    subject = f"{'The name' if len(seen) == 1 else 'One of the names'}, or a part of it,"
    in_records = any(sighting.whole for sighting in seen)
    if holding := searched.backups.holding:
        advice = (
            "Forgetting takes out of backups only what it takes out of the vault itself."
            if in_records
            else "Forgetting the name again may be enough: add it as a person first."
        )
        yield Finding(
            "name_in_backups",
            f"{subject} is in {wording.counted(len(holding), 'backup')}.",
            f"{the_backups(holding)} {'has' if len(holding) == 1 else 'have'} it. {advice} "
            f"The other way: {delete_them(holding).replace('Delete', 'delete', 1)}.",
            tuple(Holder(BACKUP[0], name) for name in holding),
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
            f"{searched.problem} If the vault is damaged, “Check for damage” (“memlens doctor”) "
            "says what to do.",
        )


def receipt_failures(naming: Sequence[Sequence[Kept]]) -> Iterator[Finding]:
    """For each name, the receipts that have it."""
    for label, receipts in zip(_labels(len(naming)), naming, strict=True):
        if records := {one.id: sightings.RECEIPT for one in receipts}:
            yield Finding(
                "name_in_receipts",
                f"{label.capitalize()} is in {described(records)}, as the name of an agent.",
                f"{_named(records)}. {NEW_VAULT}",
                _holders(records),
            )


def cautions(spellings: Sequence[Spelling], seen: Sequence[Sighting]) -> Iterator[Finding]:
    """They do not fail the check, but whoever relies on it should know."""
    for label, spelling, sighting in zip(_labels(len(seen)), spellings, seen, strict=True):
        if sighting.in_part:
            yield Finding(
                "part_of_name",
                f"A part of {label} stands alone in {described(sighting.in_part)}.",
                f"{_named(sighting.in_part)}. A first name or a surname alone may be someone "
                "else’s. If it is not, type it as a name too, to see what to do.",
                _holders(sighting.in_part),
            )
        if sighting.inside_words:
            yield Finding(
                "inside_words",
                f"Letters of {label} are inside longer words in "
                f"{described(sighting.inside_words)}.",
                f"{_named(sighting.inside_words)}. It may be chance, an address, or the name with "
                "an ending. Type such forms too.",
                _holders(sighting.inside_words),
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
                f"{label.capitalize()} is too short to look for in unused space and stray files, "
                "where a few letters can match by chance.",
                "All records, indexes and pages were searched for it. Type the full name too, if "
                "there is one.",
            )


def _fixes(records: dict[str, Noun]) -> str:
    by_fix: dict[str, dict[str, Noun]] = defaultdict(dict)
    for id_, noun in records.items():
        by_fix[_FIXES.get(noun, _BY_FORGETTING)][id_] = noun
    return " ".join(f"{_named(some)}: {fix}" for fix, some in by_fix.items())


def _named(records: dict[str, Noun]) -> str:
    """Such as "Memories (a and b) and agent’s name (c)"."""
    by_noun = defaultdict(list)
    for id_, noun in records.items():
        by_noun[noun].append(id_)
    text = wording.listed(
        [f"{noun[len(ids) > 1]} ({some_ids(ids)})" for noun, ids in by_noun.items()]
    )
    return text[0].upper() + text[1:]


def _holders(records: dict[str, Noun]) -> tuple[Holder, ...]:
    return tuple(Holder(noun[0], id_) for id_, noun in records.items())


def _labels(count: int) -> list[str]:
    return ["the name"] if count == 1 else [f"name {number + 1}" for number in range(count)]


def _leftover_fix(place: Place) -> str:
    if place is Place.INDEX_TERMS:
        return _REBUILD
    return _LEFTOVER_FIXES.get(place, _CLEAN_FILES)
