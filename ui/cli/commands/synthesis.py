"""The optional language model."""

from collections.abc import Iterator

import click

from app import wording
from app.conversations.views import find_conversation
from app.errors import InvalidInputError
from app.selection.synthesis import setting
from app.selection.synthesis.address import read_address
from app.selection.synthesis.running import REPLY_SECONDS, synthesise
from app.vault import Vault
from ui.cli import console
from ui.cli.confirming import confirm
from ui.cli.invocation import Group, Invocation
from ui.cli.listing import first_few, print_memories
from ui.cli.progress import cancellable
from ui.cli.unlocking import unlocked

commands = Group()

_NAMES_SHOWN = 10


@commands.group(cls=Group)
def synthesis() -> None:
    """Let a language model of your choice suggest memories from highlights.

    It is off until you name one, and runs only when you ask. A key, if its server wants one, is
    read from MEMLENS_MODEL_KEY.
    """


@synthesis.command()
def status(call: Invocation) -> None:
    """Say which model is set up, if any. It contacts nothing."""
    with unlocked(call) as vault:
        _print_status(call, vault)


@synthesis.command()
@click.argument("address", required=False)
def models(call: Invocation, address: str | None) -> None:
    """Try the connection, and list the models at this address or at the one in use."""
    if address is None:
        with unlocked(call) as vault:
            if not (model := setting.language_model(vault)):
                raise InvalidInputError("No language model is set up. Give an address to try.")
        address = model.address.url
    url, names = read_address(address).url, setting.models_at(address)
    call.answer({"address": url, "models": names}, names or [f"{url} answers, but has no models."])


@synthesis.command()
@click.argument("address")
@click.argument("model", required=False)
@click.option(
    "--allow-remote", is_flag=True, help="Agree that passages leave this computer for that address."
)
def use(call: Invocation, address: str, model: str | None, allow_remote: bool) -> None:
    """Name an OpenAI-compatible server, and a model unless it has only one."""
    if warning := read_address(address).warning:
        if not (allow_remote or console.can_ask()):
            raise InvalidInputError(f"{warning} To agree to that, add --allow-remote.")
        console.tell(warning)
        if not allow_remote:
            confirm("Use it all the same?")
    name = _only_model(address) if model is None else model
    with unlocked(call) as vault:
        setting.use_model(vault, address, name, may_leave=True)
        _print_status(call, vault)


@synthesis.command()
def off(call: Invocation) -> None:
    """Remove the model’s address. What it suggested stays."""
    with unlocked(call) as vault:
        setting.turn_off(vault)
        _print_status(call, vault)


@synthesis.command()
@click.argument("id_", metavar="[CONVERSATION]", required=False)
@click.option(
    "--timeout",
    type=click.IntRange(1, 3600),
    default=REPLY_SECONDS,
    show_default=True,
    metavar="SECONDS",
    help="How long to wait for each answer.",
)
def run(call: Invocation, id_: str | None, timeout: int) -> None:
    """Show it the highlights of one conversation, or all that it has not seen."""
    with unlocked(call) as vault:
        if not (model := setting.language_model(vault)):
            raise InvalidInputError(
                "No language model is set up. “memlens synthesis use ADDRESS” names one."
            )
        conversation_id = None if id_ is None else find_conversation(vault, id_)
        console.tell(model.address.warning)
        with cancellable() as progress:
            report = synthesise(vault, conversation_id, progress, seconds=timeout)
        if error := report.stopped_by:
            raise type(error)(" ".join((str(error), report.headline(), *report.details())))
        if not call.json:
            cards = first_few(vault, report.memory_ids)
            console.print_lines([report.headline(), *cards, *report.details()])
            return
        print_memories(
            call,
            vault,
            report.memory_ids,
            highlights=report.highlights,
            passed=report.passed,
            repeats=report.repeats,
            discarded=dict(report.discarded),
            left=report.left,
        )


def _only_model(address: str) -> str:
    names = setting.models_at(address)
    if len(names) == 1:
        return names[0]
    offered = wording.listed_in_part(names, _NAMES_SHOWN) if names else "none"
    raise InvalidInputError(f"Name a model after the address. The server lists {offered}.")


def _print_status(call: Invocation, vault: Vault) -> None:
    model = setting.language_model(vault)
    document = {
        "on": model is not None,
        "address": model and model.address.url,
        "model": model and model.name,
        "on_this_computer": model and model.address.on_this_computer,
        "unseen": model and model.unseen,
    }
    call.answer(document, _status_lines(model))


def _status_lines(model: setting.LanguageModel | None) -> Iterator[str]:
    if model is None:
        yield "No language model is used. “memlens synthesis use ADDRESS” names one."
        return
    yield f"Using {model.name} at {model.address.url}."
    yield model.address.warning or "That address is on this computer."
    unseen = wording.counted(model.unseen, "conversation")
    yield f"Not read yet: {unseen}. It reads only when you ask, with “memlens synthesis run”."
