"""Kinds of argument that several commands take."""

from enum import StrEnum
from typing import Any

import click

from app.dates import parse_moment
from app.errors import InvalidInputError
from app.vocabulary import Moment, Status


class OneOf(click.Choice[Any]):
    """In any case, and with a hyphen for an underscore."""

    def __init__(self, values: type[StrEnum], *others: str) -> None:
        super().__init__([*values, *others], case_sensitive=False)

    def normalize_choice(self, choice: Any, ctx: click.Context | None) -> str:
        return str(choice).lower().replace("-", "_")


def date_value(text: str) -> Moment:
    try:
        return parse_moment(text)
    except InvalidInputError as error:
        raise click.BadParameter(str(error)) from None


memory_ids = click.argument("ids", metavar="ID...", nargs=-1, required=True)

status_option = click.option(
    "--status",
    type=OneOf(Status, "all"),
    default=Status.CURRENT.value,
    show_default=True,
    callback=lambda _ctx, _option, status: status if isinstance(status, Status) else None,
)
