"""What the tables are built from."""

from typing import Any

from sqlalchemy import Column, Index, MetaData, Table

from store.columns import (
    Id,
)

metadata = MetaData()


def new_table(name: str, *columns: Any, **options: Any) -> Table:
    table = Table(name, metadata, *columns, **options)
    for column in table.columns:
        # Without an index, erasing each target would scan the whole table.
        if column.info.get("sparse_index"):
            Index(f"ix_{name}_{column.name}", column, sqlite_where=column.is_not(None))
    return table


def id_column() -> Column[Any]:
    return Column("id", Id, primary_key=True)


def required(name: str, type_: Any, **options: Any) -> Column[Any]:
    return Column(name, type_, nullable=False, **options)
