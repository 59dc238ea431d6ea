"""docs/commands.md stays true."""

import re
import shlex
from pathlib import Path

import click

from app.vocabulary import Kind
from tests.support.commands import run
from tests.support.vaults import add
from ui.cli.root import memlens

PAGE = (Path(__file__).parents[3] / "docs" / "commands.md").read_text(encoding="utf-8")


def commands_in(group, prefix=""):
    for name in group.list_commands(None):
        command = group.get_command(None, name)
        if isinstance(command, click.Group):
            yield from commands_in(command, f"{name} ")
        else:
            yield prefix + name, command


def test_every_command_and_option_is_named():
    commands = dict(commands_in(memlens))
    options = {
        name
        for command in commands.values()
        for option in command.params
        for name in (*option.opts, *option.secondary_opts)
        if name.startswith("--")
    }
    assert [name for name in commands if not re.search(rf"`{name}[ `]", PAGE)] == []
    assert set(re.findall(r"--[a-z][a-z-]+", PAGE)) - {"--help"} == options


def test_the_first_look_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    lines = re.findall(r"^memlens (.+)$", PAGE, re.MULTILINE)
    assert lines
    for line in lines:
        result = run(tmp_path / "vault", *shlex.split(line), plain=True)
        assert (line, result.code, bool(result.out)) == (line, 0, True)


def test_every_search_example_finds_some_memories_and_not_others(vault):
    add(vault, "Cedar launches on 29 November", project="Cedar", kind=Kind.DECISION)
    add(vault, "Mira takes no meetings before ten", "Mira")
    add(vault, "Mira rows on Sundays", "Mira")
    run(vault, "add", "Bills come monthly", "--organisation", "Slate Ltd")
    run(vault, "retire", add(vault, "The boiler is old"))
    table = PAGE.split("| Query | Finds |")[1].split("\n\n")[0]
    queries = [
        query
        for row in table.splitlines()[2:]
        for query in re.findall("`(.+?)`", row.split("|")[1])
    ]
    counts = {query: len(run(vault, "search", query).json["memories"]) for query in queries}
    assert counts.pop("status:all") == 5
    assert set(counts.values()) == {1, 2}
