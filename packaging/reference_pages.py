"""Writes the manual's lists of commands, options and tools from their definitions.

.venv/bin/python packaging/reference_pages.py
"""

import inspect
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

import click
from mcp import types

from ui.cli.invocation import Command
from ui.cli.root import CATALOGUE, memlens
from ui.mcp.reference import REFERENCE
from ui.mcp.tools import MEMLENS
from ui.mcp.toolset import Schema, Toolset

DOCS = Path(__file__).resolve().parents[1] / "docs"
HOW_TO_RUN = ".venv/bin/python packaging/reference_pages.py"
# Everything below this line of a page is replaced.
MARK = "<!-- The rest is written by packaging/reference_pages.py. Edit the definitions instead. -->"

_COMMON = {option.name for option in Command("any").params}
_VERBATIM = "\b\n"


def pages() -> dict[Path, str]:
    """What each page should hold now."""
    parts = {
        "commands.md": _command_list(),
        "reference/options.md": _option_lists(),
        "reference/tools.md": _tool_lists(),
    }
    return {DOCS / name: _below_mark(DOCS / name, blocks) for name, blocks in parts.items()}


def _below_mark(page: Path, blocks: Iterable[str]) -> str:
    by_hand, mark, _ = page.read_text("utf-8").partition(MARK)
    if not mark:
        raise SystemExit(f"{page} lacks the line below which this writes:\n{MARK}")
    return "\n\n".join([by_hand + mark, *blocks]) + "\n"


def _commands(group: click.Group, prefix: str = "") -> Iterator[tuple[str, click.Command]]:
    context = click.Context(group)
    for name in group.list_commands(context):
        command = group.get_command(context, name)
        assert command
        yield prefix + name, command
        if isinstance(command, click.Group):
            yield from _commands(command, f"{prefix}{name} ")


def _own_options(command: click.Command) -> list[click.Option]:
    options = (one for one in command.params if isinstance(one, click.Option))
    return [option for option in options if option.name not in _COMMON]


def _paragraphs(command: click.Command) -> list[str]:
    return [
        f"```text\n{paragraph.removeprefix(_VERBATIM)}\n```"
        if paragraph.startswith(_VERBATIM)
        else _escaped(" ".join(paragraph.split()))
        for paragraph in inspect.cleandoc(command.help or "").split("\n\n")
    ]


def _has_details(command: click.Command) -> bool:
    return bool(_own_options(command) or _paragraphs(command)[1:])


def _usage(name: str, command: click.Command) -> str:
    pieces = command.collect_usage_pieces(click.Context(command))
    return " ".join([name, *pieces[1:]]).strip()


def _flags(option: click.Option) -> str:
    return " ".join(f"`{flag}`" for flag in (*option.opts, *option.secondary_opts))


def _command_list() -> Iterator[str]:
    headings = {next(iter(names)): heading for heading, names in CATALOGUE.values()}
    rows = []
    for name, command in _commands(memlens):
        if name in headings:
            rows.append([f"*{headings[name]}*", ""])
        usage = f"`{name}`" if isinstance(command, click.Group) else f"`{_usage(name, command)}`"
        if _has_details(command):
            usage = f"[{usage}](reference/options.md#{name.replace(' ', '-')})"
        flags = map(_flags, _own_options(command))
        rows.append([" ".join([usage, *flags]), _paragraphs(command)[0]])
    yield _table(["Command and options", "Does"], rows)


def _option_lists() -> Iterator[str]:
    yield "## Every command"
    yield _table(["Option", "Means"], map(_option_row, Command("any").params))
    yield "## Without a command"
    yield _table(["Option", "Means"], map(_option_row, _own_options(memlens)))
    first_seen: dict[tuple[str, str], str] = {}
    for name, command in _commands(memlens):
        if not _has_details(command):
            continue
        yield f"## {name}"
        yield from _paragraphs(command)[1:]
        rows = []
        shared: dict[str, list[str]] = {}
        for option in _own_options(command):
            row = _option_row(option)
            if (owner := first_seen.setdefault(row, name)) == name:
                rows.append(row)
            else:
                shared.setdefault(owner, []).append(_flags(option))
        if rows:
            yield _table(["Option", "Means"], rows)
        for owner, flags in shared.items():
            yield f"As for [`{owner}`](#{owner.replace(' ', '-')}): {' '.join(flags)}"


def _option_row(option: click.Parameter) -> tuple[str, str]:
    assert isinstance(option, click.Option)
    context = click.Context(memlens)
    names = " / ".join([*option.opts, *option.secondary_opts])
    notes = [_escaped(option.help or "")]
    if isinstance(option.type, click.Choice):
        choices = (option.type.normalize_choice(one, context) for one in option.type.choices)
        notes.append(f"One of {_codes(choices)}.")
        names += " CHOICE"
    elif not option.is_flag:
        names += f" {option.make_metavar(context)}"
    if isinstance(option.type, click.IntRange):
        least, most = option.type.min, option.type.max
        notes.append(f"From {least} to {most:,}." if most else f"At least {least}.")
    if default := option.get_help_extra(context).get("default"):
        notes.append(f"By default {default}.")
    if option.required:
        notes.append("Required.")
    if option.multiple and "repeated" not in notes[0]:
        notes.append("May be repeated.")
    return f"`{names}`", " ".join(notes).strip()


def _tool_lists() -> Iterator[str]:
    yield from _toolset("Memlens's own tools", MEMLENS)
    yield from _toolset("The reference server's tools", REFERENCE)


def _toolset(title: str, toolset: Toolset) -> Iterator[str]:
    yield f"## {title}"
    yield "The server's instructions:"
    yield "\n".join(f"> {line}".rstrip() for line in toolset.instructions.splitlines())
    for tool in toolset.tools:
        yield from _tool(tool)


def _tool(tool: types.Tool) -> Iterator[str]:
    yield f"### {tool.name}"
    # Markdown would take a line that follows a list for part of its last item.
    yield re.sub(r"(?m)^(- .*\n)(?=[^-\n])", r"\1\n", tool.description or "")
    required = tool.input_schema.get("required", ())
    rows = [
        [f"`{name}`" + " (required)" * (name in required), _shape(one), one.get("description", "")]
        for name, one in tool.input_schema["properties"].items()
    ]
    if rows:
        yield _table(["Argument", "Takes", "Means"], rows)
    if tool.output_schema:
        yield f"Returns {_shape(tool.output_schema)}."


def _shape(schema: Schema) -> str:
    match schema:
        case {"enum": choices}:
            return f"one of {_codes(choices)}"
        case {"anyOf": shapes}:
            return " or ".join(map(_shape, shapes))
        case {"items": item}:
            return f"list of {_shape(item)}"
        case {"properties": fields}:
            return "{" + "; ".join(f"`{name}`: {_shape(one)}" for name, one in fields.items()) + "}"
        case {"minimum": least}:
            return f"{schema['type']}, at least {least}"
        case _:
            return str(schema.get("type", "anything"))


def _codes(values: Iterable[str]) -> str:
    return ", ".join(f"`{value}`" for value in values)


def _escaped(text: str) -> str:
    """Help is written for a terminal, where these characters mean nothing."""
    return re.sub(r"([\\`*<])", r"\\\1", text)


def _table(head: list[str], rows: Iterable[Iterable[str]]) -> str:
    def line(cells: Iterable[str]) -> str:
        return "| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |"

    return "\n".join([line(head), "|---" * len(head) + "|", *map(line, rows)])


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, "utf-8", newline="\n")
