"""The language model that the owner has named, and how far it has read."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import func, select

from store.schema import conversations, language_models
from store.tables.base import Tables, to_row


@dataclass(frozen=True, slots=True, kw_only=True)
class NamedModel:
    id: str
    endpoint: str
    model: str
    created_at: datetime


class LanguageModels(Tables):
    def named(self) -> NamedModel | None:
        return next(iter(self._load(NamedModel, language_models)), None)

    def name(self, model: NamedModel | None) -> None:
        self._connection.execute(language_models.delete())
        self._insert(language_models, [to_row(model)] if model else [])

    def unseen_ids(self) -> list[str]:
        """Conversations with messages that it has not seen, newest first."""
        columns = conversations.c
        query = select(columns.id).where(
            columns.turns > func.coalesce(columns.unsummarised_from, 0)
        )
        return self._strings(query.order_by(columns.dated_at.desc(), columns.id))

    def note_seen(self, up_to: Mapping[str, int]) -> None:
        """By conversation, the position of the first message that it has not seen."""
        columns = conversations.c
        for id_, position in up_to.items():
            furthest = func.max(func.coalesce(columns.unsummarised_from, 0), position)
            update = conversations.update().where(columns.id == id_)
            self._connection.execute(
                update.values(unsummarised_from=func.min(furthest, columns.turns))
            )
