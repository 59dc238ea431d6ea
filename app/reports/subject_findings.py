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
from app.translation import tr, trn
from app.wording import Noun
from store.needles import SHORTEST_IN_RAW_BYTES, squash

BACKUP = ("backup", "backups")
_FIXES = {
    sightings.MEMORY: tr("Look at them, and forget those that mean this person."),
    sightings.PAGE: (
        tr(
            "Open the page, choose “Forget…”, and tick the mentions that it offers. If the page "
            "should stay, {rename_page}, then {forget_again}.",
            rename_page=RENAME_PAGE,
            forget_again=FORGET_AGAIN,
        )
    ),
    sightings.MARKER: (
        tr(
            "The marker keeps the name on purpose, to refuse anything new about them. Keep it, or "
            "forget that page too, after which nothing keeps them out."
        )
    ),
    sightings.LIVE_INDEX_PATH: tr(
        "Forgetting leaves it. {stop_file}. Then {forget_again}.",
        stop_file=STOP_FILE,
        forget_again=FORGET_AGAIN,
    ),
    sightings.MODEL: tr(
        "Forgetting leaves it. {change_model}. Then {forget_again}.",
        change_model=CHANGE_MODEL,
        forget_again=FORGET_AGAIN,
    ),
    sightings.MEANING_MODEL: tr(
        "Forgetting leaves it. {move_model}. Then {forget_again}.",
        move_model=MOVE_MODEL,
        forget_again=FORGET_AGAIN,
    ),
}
_BY_FORGETTING = tr(
    "Forgetting the person blanks the name there. If they have no page, add them as a person first."
)
_LEFTOVER_FIXES = {
    Place.BRIEF_FILES: tr("Take it out of the INDEX.md file by hand."),
    Place.OTHER_FILES: (
        tr(
            "Remove what does not belong in the vault’s folder. What agents sent while it was "
            "locked is taken in at the next unlock."
        )
    ),
    Place.UNFINISHED_ERASURES: tr("Open the newest receipt and choose “Check again”."),
}
_REBUILD = tr("Let “Check for damage” (“memlens doctor”) repair the search index.")
_CLEAN_FILES = tr("Add them as a person and forget them again, which cleans the vault’s files.")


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
                tr(
                    "{label} is in {described}.",
                    label=label.capitalize(),
                    described=described(sighting.whole),
                ),
                _fixes(sighting.whole),
                _holders(sighting.whole),
            )
    subject = tr(
        "{value}, or a part of it,",
        value=tr("The name") if len(seen) == 1 else tr("One of the names"),
    )
    in_records = any(sighting.whole for sighting in seen)
    if holding := searched.backups.holding:
        advice = (
            tr("Forgetting takes out of backups only what it takes out of the vault itself.")
            if in_records
            else tr("Forgetting the name again may be enough: add it as a person first.")
        )
        yield Finding(
            "name_in_backups",
            tr(
                "{subject} is in {backups}.",
                subject=subject,
                backups=wording.counted(len(holding), "backup"),
            ),
            trn(
                "{backups} has it. {advice} The other way: {deleting}.",
                "{backups} have it. {advice} The other way: {deleting}.",
                len(holding),
                backups=the_backups(holding),
                advice=advice,
                deleting=delete_them(holding).replace("Delete", "delete", 1),
            ),
            tuple(Holder(BACKUP[0], name) for name in holding),
        )
    places = [place for place in Place if searched.counts[place] and place is not Place.BACKUPS]
    if in_records:
        # The other places follow from the records, and are cleaned with them.
        places = [place for place in places if place in _LEFTOVER_FIXES]
    for fix in dict.fromkeys(map(_leftover_fix, places)):
        labels = [f"“{PLACE_LABELS[place]}”" for place in places if _leftover_fix(place) == fix]
        yield Finding(
            "name_in_files",
            tr("{subject} is under {names}.", subject=subject, names=wording.listed(labels)),
            fix,
        )
    if searched.problem:
        yield Finding(
            "unreadable",
            tr("Not everything could be read."),
            tr(
                "{problem} If the vault is damaged, “Check for damage” (“memlens doctor”) says "
                "what to do.",
                problem=searched.problem,
            ),
        )


def receipt_failures(naming: Sequence[Sequence[Kept]]) -> Iterator[Finding]:
    """For each name, the receipts that have it."""
    for label, receipts in zip(_labels(len(naming)), naming, strict=True):
        if records := {one.id: sightings.RECEIPT for one in receipts}:
            yield Finding(
                "name_in_receipts",
                tr(
                    "{label} is in {described}, as the name of an agent.",
                    label=label.capitalize(),
                    described=described(records),
                ),
                f"{_named(records)}. {NEW_VAULT}",
                _holders(records),
            )


def cautions(spellings: Sequence[Spelling], seen: Sequence[Sighting]) -> Iterator[Finding]:
    """They do not fail the check, but whoever relies on it should know."""
    for label, spelling, sighting in zip(_labels(len(seen)), spellings, seen, strict=True):
        if sighting.in_part:
            yield Finding(
                "part_of_name",
                tr(
                    "A part of {label} stands alone in {described}.",
                    label=label,
                    described=described(sighting.in_part),
                ),
                tr(
                    "{named}. A first name or a surname alone may be someone else’s. If it is not, "
                    "type it as a name too, to see what to do.",
                    named=_named(sighting.in_part),
                ),
                _holders(sighting.in_part),
            )
        if sighting.inside_words:
            yield Finding(
                "inside_words",
                tr(
                    "Letters of {label} are inside longer words in {described}.",
                    label=label,
                    described=described(sighting.inside_words),
                ),
                tr(
                    "{named}. It may be chance, an address, or the name with an ending. Type such "
                    "forms too.",
                    named=_named(sighting.inside_words),
                ),
                _holders(sighting.inside_words),
            )
        if sighting.whole and spelling.wholes <= everyday_names():
            yield Finding(
                "everyday_word",
                tr(
                    "{label} is also an everyday word, and counts wherever it stands.",
                    label=label.capitalize(),
                ),
                tr("Type the full name to tell the two apart."),
            )
        if not sighting.whole and len(squash(spelling.typed)) < SHORTEST_IN_RAW_BYTES:
            yield Finding(
                "short_name",
                tr(
                    "{label} is too short to look for in unused space and stray files, where a few "
                    "letters can match by chance.",
                    label=label.capitalize(),
                ),
                tr(
                    "All records, indexes and pages were searched for it. Type the full name too, "
                    "if there is one."
                ),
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
    return (
        [tr("the name")]
        if count == 1
        else [tr("name {number}", number=number + 1) for number in range(count)]
    )


def _leftover_fix(place: Place) -> str:
    if place is Place.INDEX_TERMS:
        return _REBUILD
    return _LEFTOVER_FIXES.get(place, _CLEAN_FILES)
