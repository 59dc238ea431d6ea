"""Conditions on whom a memory is about, for comparing it only with its like."""

from collections.abc import Collection
from typing import TypeAlias

from sqlalchemy import ColumnElement

from store.schema import memories
from store.tables.base import among

Where: TypeAlias = ColumnElement[bool]


def with_subject(ids: Collection[str]) -> Where:
    """Exactly one of these; with none, about no one."""
    return among(memories.c.subject_id, ids) if ids else memories.c.subject_id.is_(None)


def with_any_subject() -> Where:
    return memories.c.subject_id.is_not(None)
