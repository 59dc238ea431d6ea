"""Runs one command, and turns however it ends into a message and an exit status."""

import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from itertools import takewhile

import click

from app.errors import MemlensError, StorageError
from ui.cli import console
from ui.cli.root import memlens
from ui.faults import UnexpectedError

DONE, REFUSED, WRONG_USAGE = 0, 1, 2


def main() -> None:
    console.prepare_streams()
    status = run(sys.argv[1:])
    _drop_unwritable_output()
    sys.exit(status)


def run(arguments: Sequence[str]) -> int:
    try:
        status: int | None = memlens.main(arguments, "memlens", standalone_mode=False)
    except click.UsageError as error:
        _fail(arguments, "usage", error.format_message(), _usage_hint(error))
        return WRONG_USAGE
    except (click.Abort, KeyboardInterrupt):
        _fail(arguments, "cancelled", "Interrupted. A change is either saved whole or not at all.")
    except MemlensError as error:
        _fail(arguments, error.code, str(error), _HINTS.get(error.code))
    except Exception as error:
        fault = UnexpectedError(error)
        _fail(arguments, fault.code, str(fault))
    else:
        return status or DONE
    return REFUSED


_HINTS = {"secret": "With add, edit or relate, --keep-sensitive stores it all the same."}


def _usage_hint(error: click.UsageError) -> str:
    return f"See “{error.ctx.command_path if error.ctx else 'memlens'} --help”."


def _fail(arguments: Sequence[str], code: str, message: str, hint: str | None = None) -> None:
    with suppress(OSError, StorageError):
        console.tell(*f"Error: {message}".split("\n"), hint)
    # Read from the arguments, as the failure may be that they could not be parsed.
    if "--json" in takewhile(lambda argument: argument != "--", arguments):
        with suppress(OSError, StorageError):
            console.print_json({"error": {"code": code, "message": message}})


def _drop_unwritable_output() -> None:
    """Python would try to write it again on leaving, and print a traceback."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
