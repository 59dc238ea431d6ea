import re
from importlib import import_module

import click
import pytest

from tests.support.commands import run
from tests.support.vaults import add
from ui.cli.root import CATALOGUE, memlens


@pytest.mark.parametrize("module", CATALOGUE)
def test_the_help_lists_exactly_the_commands_that_exist(tmp_path, module):
    names = import_module(f"ui.cli.commands.{module}").commands.commands.keys()
    assert names == CATALOGUE[module][1].keys()
    overview = run(tmp_path, "--help", plain=True).out
    for name in names:
        assert f"\n  {name} " in overview
        own = run(tmp_path, name, "--help", plain=True)
        assert own.code == 0
        assert "--json" in own.out


def test_version(tmp_path):
    assert re.fullmatch(r"memlens \d+\.\d+\S*\n", run(tmp_path, "--version", plain=True).out)


@pytest.mark.parametrize(
    "arguments",
    [["nonsense"], ["show"], ["list", "--nonsense"], ["init", "--vault", ""], ["entity"]],
)
def test_wrong_usage_is_status_2_and_still_json(vault, arguments):
    result = run(vault, *arguments)
    assert (result.code, result.json["error"]["code"]) == (2, "usage")
    assert result.json["error"]["message"] in result.err
    assert run(vault, *arguments, plain=True).out == ""


def test_an_unexpected_fault_is_told_without_its_text(vault, monkeypatch):
    add(vault, "The zeppelin hangar opens at dawn")

    def fail(memories):
        raise KeyError(memories[0].statement)

    monkeypatch.setattr("ui.cli.listing.memories_json", fail)
    result = run(vault, "list")

    assert (result.code, result.json["error"]["code"]) == (1, "unexpected")
    assert re.search(r"KeyError at .*listing\.py:\d+", result.err)
    assert "zeppelin" not in result.out + result.err


def options_without_help(command, context):
    options = (one for one in command.params if isinstance(one, click.Option))
    yield from (f"{command.name} {one.opts[0]}" for one in options if not one.help)
    for name in command.list_commands(context) if isinstance(command, click.Group) else ():
        yield from options_without_help(command.get_command(context, name), context)


def test_every_option_says_what_it_does():
    assert list(options_without_help(memlens, click.Context(memlens))) == []
