"""A report about one person, and checking the signature of a saved file."""

from pathlib import Path

import click

from app.beliefs.directory import find_entity
from app.codec import to_plain
from app.reports.person import PLAIN_TEXT_WARNING, save_person_report
from app.reports.signature_check import DOES_NOT_PROVE, PROVES, SignatureCheck, check_signature
from app.reports.signing import fingerprint, public_key
from app.vocabulary import EntityKind
from ui.cli import console
from ui.cli.invocation import Group, Invocation, path_value
from ui.cli.lines import section
from ui.cli.progress import progress_bar
from ui.cli.unlocking import unlocked

commands = Group()


@commands.command()
@click.argument("path", type=path_value)
@click.option("--person", metavar="NAME", required=True, help="Whom it is about.")
def report(call: Invocation, path: Path, person: str) -> None:
    """Save all that is held about one person, as an unencrypted HTML page.

    It has their memories of every status with earlier wordings and sources, the other memories,
    messages and checkpoints that name them, and which agents may read it and did.
    """
    with unlocked(call) as vault, progress_bar() as progress:
        entity = find_entity(vault, person, EntityKind.PERSON)
        saved = save_person_report(vault, entity.id, path, progress)
    call.answer(
        {"path": str(path), **saved.counts, "sensitive": saved.sensitive},
        [f"Saved {saved.extent} to {path}."],
    )
    console.tell(PLAIN_TEXT_WARNING)


@commands.command("check-signature")
@click.argument("file", type=path_value, required=False)
@click.option("--key", metavar="FINGERPRINT", help="Fail unless it was signed with this key.")
@click.option("--show-key", is_flag=True, help="Unlock the vault and print its key’s fingerprint.")
def check(call: Invocation, file: Path | None, key: str | None, *, show_key: bool) -> None:
    """Check a saved receipt or subject report, with no vault and no passphrase.

    FILE is HTML, JSON or text. Exits with 1 if it was altered, or if --key names another key. An
    unaltered file that reports a failure exits with 0, and what it says is shown.
    """
    if show_key and file is None and key is None:
        _show_key(call)
        return
    if show_key or file is None:
        raise click.UsageError("Give either a FILE to check, or --show-key alone.")
    result = check_signature(file, key)
    claim = result.claim
    document = {
        "ok": result.ok,
        "intact": claim is not None,
        "fingerprint": result.fingerprint,
        "key_matches": result.key_matches,
        "document": claim and claim.kind,
        "passed": claim and claim.passed,
        "dated": claim and to_plain(claim.dated),
        "case": claim and claim.case,
        "unsigned": result.unsigned,
        "proves": PROVES if result.ok else None,
        "does_not_prove": DOES_NOT_PROVE,
    }
    call.answer(document, _lines(result))
    if not result.ok:
        raise click.exceptions.Exit(1)


def _show_key(call: Invocation) -> None:
    with unlocked(call) as vault:
        key = public_key(vault)
    call.answer({"fingerprint": fingerprint(key), "public_key": key}, [fingerprint(key)])


def _lines(result: SignatureCheck) -> list[str]:
    facts = [f"{label:13}{value}" for label, value in result.facts]
    lines = [f"{result.headline}.", result.explanation, *([""] if facts else []), *facts]
    if result.ok:
        lines += section("This proves:", [PROVES])
        lines += section("It does not prove:", (f"- {one}" for one in DOES_NOT_PROVE))
    return lines
