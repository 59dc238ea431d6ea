"""Prepares the window's words for translators. Run it with the Python of the checkout's .venv."""

from pathlib import Path

import click
from babel import UnknownLocaleError
from babel.messages.pofile import PoFileError

from translating import catalogues
from translating.messages import Fault, Message, read_source

ROOT = Path(__file__).resolve().parents[1]
SOURCE = (ROOT / "ui" / "desktop", ROOT / "ui" / "faults.py", ROOT / "app", ROOT / "store")
LOCALES = ROOT / "resources" / "locale"


@click.group(help=__doc__)
def commands() -> None:
    pass


@commands.command()
@click.argument("paths", nargs=-1, type=click.Path(exists=True, path_type=Path))
def check(paths: tuple[Path, ...]) -> None:
    """List the places in the source that could not be translated well."""
    found = list(read_source(ROOT, paths or SOURCE))
    if faults := [str(one) for one in found if isinstance(one, Fault)]:
        raise click.ClickException("\n".join([f"{len(faults)} to mend:", *faults]))
    click.echo(f"{len({one.forms for one in found if isinstance(one, Message)}):,} messages.")


@commands.command()
@click.argument("language")
def update(language: str) -> None:
    """Make or refresh the .po file of a LANGUAGE such as da or pt_BR."""
    messages = [one for one in read_source(ROOT, SOURCE) if isinstance(one, Message)]
    path = catalogues.po_file(LOCALES, language)
    try:
        catalogue = catalogues.update(path, language, messages)
    except (UnknownLocaleError, PoFileError, ValueError) as error:
        raise click.ClickException(f"{language}: {error}") from None
    click.echo(f"{path} has {len(catalogue):,} messages.")


@commands.command("compile")
def compile_all() -> None:
    """Check every .po file, and write the .mo file that Memlens reads beside it."""
    paths = sorted(LOCALES.rglob("*.po"))
    if not paths:
        raise click.ClickException("There is no .po file yet. “update LANGUAGE” makes one.")
    for path in paths:
        try:
            catalogue = catalogues.read(path)
        except (PoFileError, ValueError) as error:
            raise click.ClickException(f"{path}: {error}") from None
        if mistakes := list(catalogues.mistakes(catalogue)):
            raise click.ClickException("\n".join([f"{path}:", *mistakes]))
        path.with_suffix(".mo").write_bytes(catalogues.compiled(catalogue))
        click.echo(f"Wrote {path.with_suffix('.mo')}.")


if __name__ == "__main__":
    commands()
