"""Claude.ai's memories give a project's id. Its name is in another part of the same export."""

import json
import re
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path

from app.exchange.readers.conversations.places import files_in, places_in
from app.exchange.readers.notes.claude_ai import PROJECT_REF, UNNAMED_PROJECTS
from app.exchange.readers.records import list_of
from app.exchange.reading import FreeText, Reading
from app.progress import Progress
from app.review.proposal import EntityRef
from store.errors import InvalidInputError
from store.vocabulary import EntityKind

_OF_PROJECTS = re.compile(r"(?:^|/)projects(?:-\d+\.zip|\.json|/[^/]+\.json)$", re.IGNORECASE)
_PROJECT_ID = re.compile(re.escape(PROJECT_REF) + r"([\w-]+)")
# The file also holds the projects' documents.
_MOST_BYTES = 64 * 1024**2


def name_projects(reading: Reading, export: Path, progress: Progress) -> None:
    """`export` is the folder or the zip. The names are proposed, so the owner can correct them."""
    names, unnamed = dict(_names_in(export, progress)), False
    for at, item in enumerate(reading.items):
        if found := _PROJECT_ID.match(item.proposal.source_ref or ""):
            if name := names.get(found[1]):
                likely = (EntityRef(name, EntityKind.PROJECT),)
                clues = replace(item.free_text or FreeText(), likely=likely)
                reading.items[at] = replace(item, free_text=clues)
            unnamed |= not name
    if not unnamed:
        reading.notes.remove(UNNAMED_PROJECTS)


def _names_in(export: Path, progress: Progress) -> Iterator[tuple[str, str]]:
    paths = [export]
    if export.is_dir():
        found = files_in(export, progress)
        paths = [path for path, _ in found if _is_wanted(path.relative_to(export).as_posix())]
    for path in paths:
        # Without the names, the memories still come in.
        with (
            suppress(InvalidInputError, ValueError, RecursionError),
            closing(places_in(path, lambda _: progress.stop_if_cancelled(), _is_wanted)) as places,
        ):
            for place in places:
                for project in list_of(json.loads(place.read(_MOST_BYTES))):
                    match project:
                        case {"uuid": str(id_), "name": str(name)} if name.strip():
                            yield id_, name


def _is_wanted(name: str) -> bool:
    return bool(_OF_PROJECTS.search(name))
