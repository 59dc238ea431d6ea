"""The demo. It imports no use case early, as the window has yet to choose its language."""

from dataclasses import replace
from pathlib import Path

import click

from ui.cli.invocation import Group, Invocation, path_value
from ui.cli.window import open_window

commands = Group()


@commands.command()
@click.option(
    "--into", type=path_value, metavar="DIR", help="Make a lasting vault here; no window."
)
def demo(call: Invocation, into: Path | None) -> None:
    """Open the window on a throwaway vault of invented memories."""
    if into is None:
        open_window(call, demo=True)
    else:
        _make_lasting(replace(call, vault=into))


def _make_lasting(call: Invocation) -> None:
    from app import wording
    from app.beliefs.directory import directory
    from app.demo import fill_with_demo
    from ui.cli.creating import create_asked_for, recovery_lines
    from ui.cli.progress import progress_bar

    vault, recovery_key = create_asked_for(call)
    with vault, progress_bar() as progress:
        fill_with_demo(vault, progress)
        count = sum(directory(vault).memories.values())
    folder = vault.folder.path
    call.answer(
        {"demo": True, "recovery_key": recovery_key, "path": str(folder), "memories": count},
        [
            f"Created a vault in {folder} with {wording.memories(count)}, all invented.",
            "",
            *recovery_lines(recovery_key),
        ],
    )
