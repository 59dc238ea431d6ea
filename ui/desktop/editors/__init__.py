"""The forms that add and change memories, relations, people and projects."""

from app.agents.sharing_question import SharingQuestion, is_sensitive, sharing_question
from ui.desktop.editors.entity_form import open_add_entity, open_rename_entity
from ui.desktop.editors.exception_form import open_add_exception
from ui.desktop.editors.filing_forms import open_change_kind, open_file_under, open_not_a_name
from ui.desktop.editors.folders_form import open_folders
from ui.desktop.editors.form import KEYS
from ui.desktop.editors.memory_form import open_add_memory, open_edit_memory, open_replace_memory
from ui.desktop.editors.merge_form import open_merge_entity
from ui.desktop.editors.milestone_forms import open_add_milestone, open_ended_with
from ui.desktop.editors.never_store_form import open_never_store
from ui.desktop.editors.reject_form import open_decline, open_reject
from ui.desktop.editors.relation_form import open_add_relation
from ui.desktop.editors.sharing_form import open_sharing
from ui.desktop.editors.stage_form import open_close_project, open_complete, reopen

__all__ = [
    "KEYS",
    "SharingQuestion",
    "is_sensitive",
    "open_add_entity",
    "open_add_exception",
    "open_add_memory",
    "open_add_milestone",
    "open_add_relation",
    "open_change_kind",
    "open_close_project",
    "open_complete",
    "open_decline",
    "open_edit_memory",
    "open_ended_with",
    "open_file_under",
    "open_folders",
    "open_merge_entity",
    "open_never_store",
    "open_not_a_name",
    "open_reject",
    "open_rename_entity",
    "open_replace_memory",
    "open_sharing",
    "reopen",
    "sharing_question",
]
