"""What the preview calls that which was brought."""

from app.exchange.previewing import Brought, Opened, open_all_found, open_brought, preview_memories
from app.exchange.sources import FORMAT_NAMES, PASTED
from app.translation import translated
from app.vocabulary import SourceFormat
from app.wording import listed_in_part

__all__ = [
    "Opened",
    "formats_in_words",
    "name_of",
    "open_all_found",
    "open_brought",
    "preview_memories",
]


def name_of(brought: Brought) -> str:
    if isinstance(brought, str):
        return translated(PASTED)
    return listed_in_part([path.name or str(path) for path in brought], 2)


def formats_in_words(formats: list[SourceFormat]) -> str:
    return listed_in_part([translated(FORMAT_NAMES[one]) for one in formats], 2)
