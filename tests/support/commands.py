"""Runs the command line inside the test's own process."""

import io
import json
import os
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from unittest.mock import patch

from tests.support.vaults import PASSPHRASE
from ui.cli import main


@dataclass(frozen=True)
class Result:
    code: int
    out: str
    err: str

    @property
    def json(self):
        """Fails unless the whole of standard output is one JSON object."""
        document = json.loads(self.out)
        assert isinstance(document, dict)
        return document


def environment(vault, passphrase=PASSPHRASE):
    """`vault` is an open vault or a folder."""
    folder = vault.folder.path if hasattr(vault, "folder") else vault
    return {"MEMLENS_VAULT": str(folder), "MEMLENS_PASSPHRASE": passphrase or ""}


def run(vault, *args, plain=False, passphrase=PASSPHRASE, typed=b"", **variables):
    """Adds --json unless `plain`. There is no terminal: `typed` is piped in.

    `variables` go into the environment.
    """
    arguments = [str(argument) for argument in args]
    if not plain:
        arguments.insert(arguments.index("--") if "--" in arguments else len(arguments), "--json")
    variables = {**environment(vault, passphrase), "MEMLENS_NEW_PASSPHRASE": "", **variables}
    with (
        patch.dict(os.environ, variables),
        patch("sys.stdin", io.TextIOWrapper(io.BytesIO(typed), "utf-8")),
        redirect_stdout(io.StringIO()) as out,
        redirect_stderr(io.StringIO()) as err,
    ):
        code = main.run(arguments)
    return Result(code, out.getvalue(), err.getvalue())
