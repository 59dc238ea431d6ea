"""Search by meaning, and the model that it needs."""

from pathlib import Path

import click

from app import wording
from app.errors import CancelledError, InvalidInputError
from app.meaning import standard
from app.meaning.download import delete_download, download, is_downloaded
from app.meaning.extra import NOT_INSTALLED, require_installed
from app.meaning.indexing import catch_up, prepare
from app.meaning.standing import Standing, standing
from app.meaning.switching import turn_off, turn_on
from app.vault import Vault, vault_exists
from ui.cli import console
from ui.cli.invocation import Group, Invocation, path_value
from ui.cli.progress import cancellable
from ui.cli.unlocking import unlocked

commands = Group()

_TURN_ON = "“memlens model download” turns it on."


@commands.group(cls=Group)
def model() -> None:
    """Search by meaning: “keep reports short” finds “prefers brief executive summaries”.

    A small model does this on your computer. It is off until you turn it on.
    """


@model.command("download")
def download_(call: Invocation) -> None:
    """Turn it on, downloading the English model if it is not here yet."""
    require_installed()
    if not vault_exists(call.folder):
        _fetch()
        left = f"There is no vault in {call.folder} yet. After “memlens init”, {_TURN_ON}"
        call.answer(_document(standing(None)), ["The model is on this computer.", left])
        return
    with unlocked(call) as vault:
        _fetch()
        _turn_on(call, vault, None)


@model.command()
@click.argument("folder", type=path_value)
def use(call: Invocation, folder: Path) -> None:
    """Turn it on with an ONNX sentence model of your own, such as one for another language.

    The folder needs model.onnx and tokenizer.json, and must stay where it is.
    """
    require_installed()
    with unlocked(call) as vault:
        _turn_on(call, vault, folder)


@model.command()
def status(call: Invocation) -> None:
    """Say whether it is on, and how much is not read yet. It contacts nothing."""
    if vault_exists(call.folder):
        with unlocked(call) as vault:
            _print(call, standing(vault))
    else:
        _print(call, standing(None))


@model.command()
def index(call: Invocation) -> None:
    """Read now what has not been read, and try again what failed."""
    with unlocked(call) as vault:
        if not prepare(vault):
            raise InvalidInputError(f"Search by meaning is off. {_TURN_ON}")
        _read(call, vault)


@model.command()
@click.option(
    "--delete", is_flag=True, help="Also delete the downloaded model, which all vaults here share."
)
def off(call: Invocation, delete: bool) -> None:
    """Turn it off, and erase its index. Memories stay as they are."""
    if vault_exists(call.folder) or not delete:
        with unlocked(call) as vault, cancellable() as progress:
            turn_off(vault, progress)
    deleted = delete and delete_download()
    lines = ["Search by meaning is off, and the vault holds no index for it."]
    lines += ["The downloaded model was deleted."] if deleted else []
    call.answer({**_document(standing(None)), "deleted": deleted}, lines)


def _fetch() -> None:
    if not is_downloaded():
        console.tell(
            f"Downloading {standard.REPOSITORY} ({standard.MEGABYTES} MB) from {standard.HUB}. "
            "Nothing from your vault is sent."
        )
        with cancellable() as progress:
            download(progress)


def _turn_on(call: Invocation, vault: Vault, folder: Path | None) -> None:
    with cancellable() as progress:
        turn_on(vault, folder, progress)
    _read(call, vault)


def _read(call: Invocation, vault: Vault) -> None:
    try:
        with cancellable() as progress:
            made = catch_up(vault, progress).made
    except CancelledError:
        raise CancelledError(
            "Stopped. Search by meaning stays on, and “memlens model index” reads the rest."
        ) from None
    _print(call, standing(vault, check=False), read=made)


def _print(call: Invocation, now: Standing, **more: int) -> None:
    call.answer({**_document(now), **more}, _lines(now))


def _document(now: Standing) -> dict[str, object]:
    names = ("on", "model", "installed", "downloaded", "waiting", "failed", "trouble")
    return {
        **{name: getattr(now, name) for name in names},
        "folder": now.folder and str(now.folder),
    }


def _lines(now: Standing) -> list[str]:
    if not now.on:
        return ["Search by meaning is off.", _TURN_ON if now.installed else NOT_INSTALLED]
    lines = [f"Search by meaning is on, with {now.folder if now.own_model else now.model}."]
    if now.trouble:
        again = "“memlens model use FOLDER”" if now.own_model else "“memlens model download”"
        remedy = f" {again} sets it up again." if now.installed else ""
        return [*lines, f"For now, searches go by words alone. {now.trouble}{remedy}"]
    if not now.waiting:
        return [*lines, "Everything can be found by meaning."]
    unread = wording.counted(now.waiting, "memory or message", "memories and messages")
    failed = f", of which {now.failed:,} failed" if now.failed else ""
    return [*lines, f"Not read yet: {unread}{failed}. “memlens model index” reads the rest."]
