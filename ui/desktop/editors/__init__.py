"""The forms that add and change memories, relations, people and projects."""

from ui.desktop.editors.entity_form import open_add_entity, open_rename_entity
from ui.desktop.editors.memory_form import open_add_memory, open_edit_memory
from ui.desktop.editors.merge_form import open_merge_entity
from ui.desktop.editors.reject_form import open_reject
from ui.desktop.editors.relation_form import open_add_relation

__all__ = [
    "open_add_entity",
    "open_add_memory",
    "open_add_relation",
    "open_edit_memory",
    "open_merge_entity",
    "open_reject",
    "open_rename_entity",
]
