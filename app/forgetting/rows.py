"""Which rows a plan touches."""

from typing import NamedTuple

from app.forgetting.plan import Plan
from store.tables.cells import Cells
from store.tables.eraser import Doomed
from store.transaction import Transaction

_WORDING = ("statement", "relation", "attribute", "value", "exceptions")
_NAMES = ("name", "aliases")


class Bystanders(NamedTuple):
    """Only an older copy has them: what was since reworded, renamed or unmerged is not so there."""

    reworded: set[str]
    renamed: set[str]
    # Those whose names change, their own or by a merge.
    regrouped: set[str]


def erased_ids(doomed: Doomed) -> frozenset[str]:
    return doomed.memories | doomed.entities | doomed.sources | doomed.conversations


def changes_anything(plan: Plan) -> bool:
    return bool(erased_ids(plan.doomed) or plan.rewrites)


def bystanders_of(tx: Transaction, plan: Plan) -> Bystanders:
    doomed = plan.doomed
    renamed = _rewritten(tx, plan, "entities", _NAMES) - doomed.entities
    roots = (one.id for one in tx.entities.resolve(doomed.entities).values())
    return Bystanders(
        _rewritten(tx, plan, "memories", _WORDING) - doomed.memories,
        renamed,
        renamed | tx.entities.family_ids(roots) - doomed.entities,
    )


def restated(tx: Transaction, plan: Plan) -> set[str]:
    """The memories that stay, with another statement."""
    return _rewritten(tx, plan, "memories", ("statement",)) - plan.doomed.memories


def _rewritten(tx: Transaction, plan: Plan, table: str, columns: tuple[str, ...]) -> set[str]:
    cells = {cell for cell in plan.rewrites if cell.table == table and cell.column in columns}
    return {one.record for one in Cells(tx.connection).at(cells)}
