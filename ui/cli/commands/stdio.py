"""The commands that agents start. Their standard output belongs to the agent."""

import os

import click

from app.agents.protocol import TOKEN_VARIABLE
from ui.cli import console
from ui.cli.invocation import Group, Invocation
from ui.cli.passphrases import NEW_PASSPHRASE, PASSPHRASE

commands = Group()


@commands.command()
@click.option(
    "--reference", is_flag=True, help="Offer the reference memory server’s nine tools instead."
)
def mcp(call: Invocation, reference: bool) -> None:
    """Be an agent’s MCP server, on standard input and output.

    It reads MEMLENS_TOKEN and never a passphrase: the window or “memlens serve” holds the key.
    """
    for secret in (PASSPHRASE, NEW_PASSPHRASE):
        os.environ.pop(secret.variable or "", None)
    if console.can_ask():
        console.tell("An agent starts this command: see “memlens connect”. Ctrl+D ends it.")

    # Not at the top: the SDK is slow to load, and --help does without.
    from ui.mcp.reference import REFERENCE
    from ui.mcp.server import serve_stdio
    from ui.mcp.tools import MEMLENS

    token = os.environ.get(TOKEN_VARIABLE, "").strip()
    serve_stdio(REFERENCE if reference else MEMLENS, call.folder, token)


@commands.command(context_settings={"ignore_unknown_options": True})
@click.argument("event", nargs=-1, type=click.UNPROCESSED)
@click.option("--settings", metavar="FILE", help="The file whose “memlens” server has the token.")
def hook(call: Invocation, event: tuple[str, ...], settings: str | None) -> None:
    """Be a Claude Code hook. EVENT is session-start, session-end or pre-compact.

    The first prints the brief, and the others queue the transcript. It ends within 5 seconds, and
    always with status 0. “memlens connect claude-code” installs all three.
    """
    from ui.mcp.hooks import main

    options = {"--settings": settings, "--vault": call.vault}
    main([*event, *(f"{name}={value}" for name, value in options.items() if value)])
