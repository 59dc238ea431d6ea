"""What the project of a folder is called."""

import re
from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import Path, PurePath

from app.review.limits import LONGEST_NAME, tidy_name
from store.records import Entity
from store.transaction import Transaction
from store.vocabulary import EntityKind
from store.words import fold, identity


def holds_everything(path: str) -> bool:
    """The home folder or one above it, in which nearly all other folders lie."""
    return Path.home().resolve().is_relative_to(path)


def namesake_of(tx: Transaction, path: str, listed: Sequence[str]) -> Entity | None:
    """An open project that is called like the folder and has none yet."""
    if any(other != path and Path(other).name == Path(path).name for other in listed):
        return None
    alike = (one for one in projects_called(tx, Path(path).name) if not one.folders)
    return next((one for one in alike if not (one.closed or one.retired)), None)


def projects_called(tx: Transaction, name: str) -> list[Entity]:
    named = tx.entities.resolve(one.id for one in tx.entities.named(name)).values()
    return [one for one in named if one.kind is EntityKind.PROJECT]


def free_name(tx: Transaction, path: str, listed: Sequence[str]) -> str:
    """As much of the end of its path as tells it from every other: site, or else work/site."""
    known = [*listed, *(one for project in tx.entities.with_folders() for one in project.folders)]
    shared = {identity(end) for other in known if other != path for end in _ends(other)}
    ends = [tidy_name(end) for end in _ends(path) if fold(end) and len(end) < LONGEST_NAME - 10]
    numbered = (f"{ends[0] if ends else 'Project'} {number}" for number in count(2))
    distinct = (end for end in ends if identity(end) not in shared)
    return next(
        name for names in (distinct, numbered) for name in names if not tx.entities.named(name)
    )


def _ends(path: str) -> Iterator[str]:
    parts = Path(path).parts[1:]
    return ("/".join(parts[-length:]) for length in range(1, len(parts) + 1))


def slug_of(folder: PurePath) -> str:
    """The name under which Claude Code keeps what belongs to a folder."""
    return re.sub("[^A-Za-z0-9]", "-", str(folder))
