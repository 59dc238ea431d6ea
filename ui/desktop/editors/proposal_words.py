"""What the form for a memory, a relation or a milestone calls what it is doing."""

from typing import NamedTuple

from app.translation import tr


class Errand(NamedTuple):
    title: str
    button: str
    done: str


class Errands(NamedTuple):
    add: Errand
    edit: Errand
    approve: Errand
    replace: Errand


_SAVE, _SAVE_AND_APPROVE = tr("Save"), tr("Save and approve")
_REPLACED = tr("Replaced. The earlier one stays on record.")
MEMORY = Errands(
    Errand(tr("Add a memory"), tr("Add memory"), tr("Added the memory.")),
    Errand(tr("Edit this memory"), _SAVE, tr("Saved the memory.")),
    Errand(tr("Edit, then approve this memory"), _SAVE_AND_APPROVE, tr("Approved the memory.")),
    Errand(tr("Replace this memory"), tr("Replace memory"), _REPLACED),
)
RELATION = Errands(
    Errand(tr("Add a relation"), tr("Add relation"), tr("Added the relation.")),
    Errand(tr("Edit this relation"), _SAVE, tr("Saved the relation.")),
    Errand(tr("Edit, then approve this relation"), _SAVE_AND_APPROVE, tr("Approved the relation.")),
    Errand(tr("Replace this relation"), tr("Replace relation"), _REPLACED),
)
# Once added, it is a memory like any other.
MILESTONE = MEMORY._replace(
    add=Errand(tr("Add a milestone"), tr("Add milestone"), tr("Added the milestone."))
)
