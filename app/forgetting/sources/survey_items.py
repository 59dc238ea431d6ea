"""Has a source's reader give its items again, and judges those that may be the forgotten one."""

from app.exchange.exported import parse_export
from app.exchange.reading import Item, Reading
from app.forgetting.sources.marks import digest_of, slot_of
from app.forgetting.sources.recognising import Match
from app.forgetting.sources.screening import Screen
from app.forgetting.sources.spots import Spot, SpotKind
from app.forgetting.sources.surveyed import Found, Survey
from app.forgetting.sources.text_file import real_path
from app.progress import Progress
from app.review.proposal import Standing
from store.errors import InvalidInputError
from store.vocabulary import SourceFormat


def read_items(survey: Survey, zipped: bool, progress: Progress) -> None:
    # Every unlock imports this module, and few need the readers.
    from app.exchange.readers.stores import read_stores
    from app.forgetting.sources.plain_lines import read_suspect_lines

    survey.items.clear()
    survey.spots.clear()
    has_all_words = (
        survey.trail.digests is not None and not survey.recogniser.tombstones.were_added_to
    )
    screen = Screen(survey.trail) if has_all_words and survey.trail.phrases else None
    text, suspects = survey.texts.get(real_path(survey.path)), None
    if screen and text and survey.format is SourceFormat.JSON_LINES:
        part = read_suspect_lines(text, screen, progress)
        if part and (suspects := _suspects(survey, [part], screen, progress)) is not None:
            survey.readings = [part]
    if suspects is None:
        try:
            survey.readings = read_stores(survey.path, progress)
        except InvalidInputError:
            # A file from which the last memory was taken is refused as well.
            survey.readings = []
        suspects = _suspects(survey, survey.readings, screen, progress) if screen else None
    for reading in survey.readings:
        _add_items(survey, reading, suspects, zipped, progress)


def _suspects(
    survey: Survey, readings: list[Reading], screen: Screen, progress: Progress
) -> set[int] | None:
    """The `id` of each item that needs a close look. None if they all do."""
    vault, trail = survey.recogniser.vault, survey.trail
    items = [item for reading in readings for item in reading.items]
    telling = screen.suspects((text for item in items for text in _wordings(item)), progress)
    met = {digest_of(vault, item) for item in items if item.proposal.statement in telling}
    # An item may have given a memory in quite other words, and then only its digest tells.
    if not met.issuperset(trail.digests or ()):
        return None
    return {
        id(item)
        for item in items
        if not telling.isdisjoint(_wordings(item))
        or (trail.slots and (survey.source_id, slot_of(vault, item)) in trail.slots)
    }


def _wordings(item: Item) -> list[str]:
    earlier = item.proposal.past.wordings if item.proposal.past else ()
    return [item.proposal.statement, *(one.statement for one in earlier)]


def _add_items(
    survey: Survey, reading: Reading, suspects: set[int] | None, zipped: bool, progress: Progress
) -> None:
    own = reading.path or survey.path
    folder = own if own.is_dir() else own.parent
    files = {
        way: real_path(folder / way if way and not zipped else own)
        for way in {item.file for item in reading.items}
    }
    judged = [item for item in reading.items if suspects is None or id(item) in suspects]
    matches = dict(zip(map(id, judged), survey.recogniser.matches(judged, progress), strict=True))
    others = (item for item in judged if matches[id(item)] is Match.NONE)
    reworded = survey.recogniser.reworded(others, survey.trail, survey.source_id, progress)
    for item in reading.items:
        match = Match.REWORDED if id(item) in reworded else matches.get(id(item), Match.NONE)
        file = files[item.file]
        survey.items[file].append(Found(item, reading.format, match, id(item) not in matches))
        if match is not Match.NONE:
            member = item.file if zipped else None
            survey.spots.append(Spot(file, _kind(item, match), item.line, member, item.key))
    if reading.export:
        tombstones = survey.recogniser.tombstones
        for one in parse_export(reading.export, progress).memories:
            if one.memory.id in tombstones.ids or tombstones.covers(
                one.memory.statement, one.names
            ):
                survey.spots.append(Spot(real_path(own), SpotKind.MEMORY, key=one.memory.id))


def _kind(item: Item, match: Match) -> SpotKind:
    if match is Match.FORGOTTEN:
        return SpotKind.DELETED if item.standing is Standing.DELETED else SpotKind.MEMORY
    if match is Match.REWORDED:
        return SpotKind.REWORDED
    return SpotKind.EARLIER if match is Match.EARLIER else SpotKind.INSIDE
