"""Forgetting by a statement's words, and removing it from its source."""

from app.forgetting.erase import forget_and_look
from app.forgetting.sources.removal import plan_removal, remove
from app.forgetting.target import Target


def saying(vault, words):
    """The memories that have these words, of any status."""
    with vault.read() as tx:
        memories = tx.memories.get(tx.memories.all_ids()).values()
    return Target(tuple(one.id for one in memories if words in one.statement))


def forget_saying(vault, words, progress=None):
    return forget_and_look(vault, saying(vault, words), progress)


def planned(vault, looked):
    return plan_removal(vault, looked.receipt, looked.trail)


def removed(vault, looked):
    return remove(vault, looked.receipt, planned(vault, looked))


def contents(folder):
    files = (one for one in sorted(folder.rglob("*")) if one.is_file())
    return {one.relative_to(folder).as_posix(): one.read_bytes() for one in files}
