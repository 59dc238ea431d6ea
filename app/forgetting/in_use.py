"""Agents' names, INDEX.md paths and the models: which can lose a name, and what follows."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from datetime import datetime

from store.columns import Erase
from store.needles import Matcher, Needles
from store.tables.brief_files import HAND_EDITOR_ID
from store.tables.cells import Cells
from store.tables.eraser import Cell, StoredText
from store.transaction import Transaction
from store.vocabulary import Client
from store.words import identity, normal_form

AGENTS, INDEX_FILES, MODELS = "agents", "brief_files", "language_models"
MEANING_MODELS = "meaning_models"
TABLES = (AGENTS, INDEX_FILES, MODELS, MEANING_MODELS)
_ID_LETTERS = 6


def _letters(name: str) -> str:
    return normal_form(name).replace(" ", "")


_PROGRAMS = frozenset(map(_letters, Client))


def ids_in_use(tx: Transaction) -> frozenset[str]:
    """The files that are written and the models that are named, which a blank would break."""
    models = (tx.language_models.named(), tx.meaning_models.chosen())
    return frozenset(one.id for one in (*tx.brief_files.active(), *models) if one)


def blanking_where_harmless(
    hits: Iterable[StoredText], phrases: frozenset[str], in_use: Collection[str]
) -> list[StoredText]:
    whole = Matcher(Needles(phrases))

    def is_harmless(hit: StoredText) -> bool:
        if hit.cell.table == AGENTS:
            # To forget Claude Dupont, or Claude, is not to rename Claude Code.
            is_given = hit.record_id == HAND_EDITOR_ID or _letters(hit.texts[0]) in _PROGRAMS
            return not is_given and any(map(whole.found, hit.texts))
        return hit.cell.table in TABLES and hit.record_id not in in_use

    return [replace(hit, erase=Erase.BLANK) if is_harmless(hit) else hit for hit in hits]


def agents_new_names(
    tx: Transaction, rewrites: Mapping[Cell, tuple[str, ...] | None]
) -> dict[str, str]:
    """By id. Where needed, a piece of the id sets one apart: a number may be a forgotten word."""
    cells = {cell for cell in rewrites if cell.table == AGENTS}
    cut = {one.record: (rewrites[one.cell] or ("",))[0] for one in Cells(tx.connection).at(cells)}
    taken = {identity(one.name) for one in tx.accounts.all() if one.id not in cut} if cut else set()
    names = {}
    for id_, name in sorted(cut.items()):
        is_usable = normal_form(name) and identity(name) not in taken
        names[id_] = name if is_usable else f"{name} {id_[:_ID_LETTERS]}"
        taken.add(identity(names[id_]))
    return names


def settle_blanked(
    tx: Transaction, rewrites: Mapping[Cell, tuple[str, ...] | None], now: datetime
) -> None:
    """Follows the rewrites. An older copy must not go on to use a path or address with a blank."""
    for id_, name in agents_new_names(tx, rewrites).items():
        tx.accounts.update(id_, name=name)
    paths = Cells(tx.connection).at({cell for cell in rewrites if cell.table == INDEX_FILES})
    for id_ in [one.record for one in paths]:
        if tx.brief_files.active(id_):
            tx.brief_files.update(id_, stopped_at=now, trouble=None)
    if any(cell.table == MODELS for cell in rewrites):
        tx.language_models.name(None)
    if any(cell.table == MEANING_MODELS for cell in rewrites):
        tx.meaning_models.choose(None)
