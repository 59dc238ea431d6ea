"""Opens the window. Only here, and only then, is Qt loaded."""

import click

from app.errors import MemlensError
from ui.cli.invocation import Invocation
from ui.cli.passphrases import PASSPHRASE


class NoWindowError(MemlensError):
    code = "no_window"


def open_window(call: Invocation, *, demo: bool, tray: bool = False) -> None:
    from ui.display import window_problem

    if problem := window_problem():
        raise NoWindowError(problem)
    passphrase = PASSPHRASE.given(call.passphrase_file)

    from ui.desktop.application import run_window

    status = run_window(call.folder, passphrase=passphrase, demo=demo, tray=tray)
    call.answer({"demo": demo}, [])
    if status:
        raise click.exceptions.Exit(1)
