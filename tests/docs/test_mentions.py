"""Commands that are named in a sentence have only real subcommands and options."""

import shlex

import click
import pytest

from tests.docs.pages import PAGES, code_spans
from ui.cli.root import memlens


def check(mention):
    """A sentence may leave out arguments, so values are not judged."""
    command, words = memlens, shlex.split(mention)[1:]
    while True:
        context = click.Context(command, help_option_names=["--help"])
        _, words, _ = command.make_parser(context).parse_args(words)
        if not words:
            return
        if not isinstance(command, click.Group):
            raise click.UsageError(f"It takes no {words}.")
        if words[0] == "COMMAND":
            return
        _, command, words = command.resolve_command(context, words)


@pytest.mark.parametrize("page", PAGES)
def test_each_mention_parses(page):
    wrong = {}
    for mention in code_spans(page):
        if mention.startswith("memlens "):
            try:
                check(mention)
            except click.UsageError as error:
                wrong[mention] = error.format_message()
    assert wrong == {}


@pytest.mark.parametrize(
    "mention",
    ["memlens erase", "memlens agent erase", "memlens list --colour", "memlens lock now"],
)
def test_a_wrong_mention_is_noticed(mention):
    with pytest.raises(click.UsageError):
        check(mention)
