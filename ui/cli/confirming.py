"""Asking before what cannot be taken back. Without a terminal, that takes --yes."""

import click

from app.errors import CancelledError, MemlensError
from ui.cli import console

CANCELLED = "Cancelled. Nothing was changed."


class NotConfirmedError(MemlensError):
    code = "not_confirmed"


def require_terminal(otherwise: str) -> None:
    if not console.can_ask():
        raise NotConfirmedError(otherwise)


def confirm(question: str, cancelled: str = CANCELLED) -> None:
    if not click.confirm(console.neutralised(question), err=True):
        raise CancelledError(cancelled)
