"""What forgetting would take, as lines to read."""

from collections.abc import Iterable

from app import wording
from app.forgetting.offers import Offer
from app.forgetting.preview import Line, Preview
from app.vault import Vault
from ui.cli.lines import at_most, section
from ui.cli.listing import first_few


def extent(foreseen: Preview) -> str:
    others = {"name": len(foreseen.entity_names), "conversation": foreseen.conversations}
    counted = (wording.counted(count, what) for what, count in others.items() if count)
    return wording.listed([wording.memories(len(foreseen.memory_ids)), *counted])


def preview_lines(vault: Vault, foreseen: Preview) -> list[str]:
    taken_along = [offer for offer in foreseen.offers if offer.related]
    others = [offer for offer in foreseen.offers if not offer.related]
    return [
        f"This would forget {extent(foreseen)}.",
        *section("Memories", first_few(vault, foreseen.memory_ids)),
        *section("Names", at_most(foreseen.entity_names)),
        *section("Erased", _counted(foreseen.erased)),
        *section("Rewritten without it", _counted(foreseen.rewritten)),
        *section("Names and paths that have it", at_most(foreseen.names_and_paths)),
        *section("Kept, though related (see --related)", _offered(taken_along)),
        *section("Kept, though it may be connected", _offered(others)),
        *(["", foreseen.offers_note] if foreseen.offers_note else []),
        *section("Beyond this vault’s reach", foreseen.beyond_reach),
    ]


def _counted(lines: Iterable[Line]) -> list[str]:
    return [f"{line.count:7,}  {line.what}" for line in lines]


def _offered(offers: Iterable[Offer]) -> list[str]:
    return at_most([f"{offer.id}  {offer.text}  [{offer.reason}]" for offer in offers])
