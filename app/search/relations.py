"""Listing and searching the relations of one person, project, organisation or thing."""

from dataclasses import replace

from app.beliefs.directory import entity_page
from app.search.browse import Listing, Selection, browse
from store.vault import Vault


def browse_relations(vault: Vault, entity_id: str, selection: Selection) -> Listing:
    ids = [memory.id for memory in entity_page(vault, entity_id).relations]
    if not selection.text.strip():
        return Listing(ids)
    found = browse(vault, replace(selection, group_by_kind=False))
    matching = set(found.ids)
    return Listing([id_ for id_ in ids if id_ in matching], sought=found.sought)
