"""The options that every command takes, before or after its name."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click

from app.errors import InvalidInputError
from app.location import default_folder
from ui.cli import console


def path_value(text: str) -> Path:
    """Whether the path can be used is for the use case to find out."""
    if not text:
        # Most likely an unset variable, which must not come to mean the working folder.
        raise click.BadParameter("The path is empty.")
    # Path.expanduser fails on a name such as ~draft.json.
    return Path(os.path.expanduser(text)).absolute()  # noqa: PTH111


@dataclass(slots=True)
class Invocation:
    vault: Path | None = None
    passphrase_file: Path | None = None
    json: bool = False

    @property
    def folder(self) -> Path:
        return self.vault or path_value(os.environ.get("MEMLENS_VAULT") or str(default_folder()))

    def answer(self, document: dict[str, Any], lines: Iterable[str]) -> None:
        """The command's result, for a script or for a person."""
        if self.json:
            console.print_json(document)
        else:
            console.print_lines(lines)


class Command(click.Command):
    """Its function is passed the Invocation first."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.params += _common_options()

    def invoke(self, ctx: click.Context) -> None:
        assert self.callback
        _check_text(ctx.params.values())
        ctx.invoke(self.callback, ctx.ensure_object(Invocation), **ctx.params)


class Group(click.Group):
    command_class = Command

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **{"no_args_is_help": False, **kwargs})
        self.params += _common_options()


def _common_options() -> list[click.Parameter]:
    def keep(ctx: click.Context, option: click.Parameter, value: object) -> None:
        if value and option.name:
            setattr(ctx.ensure_object(Invocation), option.name, value)

    def option(name: str, **details: Any) -> click.Option:
        return click.Option([name], expose_value=False, callback=keep, **details)

    return [
        option("--json", is_flag=True, help="Print one JSON object."),
        option(
            "--vault", type=path_value, metavar="DIR", help="The vault’s folder [MEMLENS_VAULT]."
        ),
        option(
            "--passphrase-file",
            type=path_value,
            metavar="FILE",
            help="Read the passphrase from this file [MEMLENS_PASSPHRASE].",
        ),
    ]


def _check_text(values: Iterable[object]) -> None:
    for value in values:
        if isinstance(value, tuple):
            _check_text(value)
        elif isinstance(value, str) and any("\ud800" <= letter <= "\udfff" for letter in value):
            raise InvalidInputError(
                "An argument is not valid text in this terminal’s encoding. Nothing was changed."
            )
