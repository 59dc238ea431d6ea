"""Kinds of argument that several commands take."""

from collections.abc import Callable
from enum import StrEnum
from typing import Any, TypeAlias

import click

from app.beliefs.then import Then
from app.dates import parse_moment
from app.errors import InvalidInputError
from app.vocabulary import EntityKind, Moment, Status

Decorator: TypeAlias = Callable[[Callable[..., None]], Callable[..., None]]


class OneOf(click.Choice[Any]):
    """In any case, and with a hyphen for an underscore."""

    def __init__(self, values: type[StrEnum], *others: str) -> None:
        super().__init__([*values, *others], case_sensitive=False)

    def normalize_choice(self, choice: Any, ctx: click.Context | None) -> str:
        return str(choice).lower().replace("-", "_")


def together(*options: Decorator) -> Decorator:
    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def date_value(text: str) -> Moment:
    try:
        return parse_moment(text)
    except InvalidInputError as error:
        raise click.BadParameter(str(error)) from None


def then_of(as_of: Moment | None, believed_at: Moment | None) -> Then | None:
    if as_of and believed_at:
        raise click.UsageError(
            "Give either --as-of, for what was true then, or --believed-at, for what the vault "
            "held then."
        )
    return Then.of(as_of, believed_at)


as_of_option = click.option("--as-of", type=date_value, metavar="DATE", help="What was true then.")
believed_at_option = click.option(
    "--believed-at",
    type=date_value,
    metavar="DATE",
    help="What the vault held then, as worded then.",
)

yes_option = click.option("--yes", is_flag=True, help="Do not ask first.")
only_project_option = click.option("--project", metavar="NAME", help="Only this project’s.")
kind_option = click.option(
    "--kind", type=OneOf(EntityKind), help="Which one is meant, when several have this name."
)
memory_ids = click.argument("ids", metavar="ID...", nargs=-1, required=True)

status_option = click.option(
    "--status",
    type=OneOf(Status, "all"),
    default=Status.CURRENT.value,
    show_default=True,
    callback=lambda _ctx, _option, status: status if isinstance(status, Status) else None,
    help="Only those with this status.",
)
