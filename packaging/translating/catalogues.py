"""A language's .po file, which a translator edits, and the .mo file that Memlens reads."""

from collections.abc import Iterable, Iterator
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog, mofile, pofile

from app.translation import DOMAIN
from translating.messages import Message, placeholders


def po_file(locales: Path, language: str) -> Path:
    return locales / language / "LC_MESSAGES" / f"{DOMAIN}.po"


def update(path: Path, language: str, messages: Iterable[Message]) -> Catalog:
    """Makes the file, or brings it up to date and keeps what is translated."""
    template = Catalog()
    for one in messages:
        key = one.forms if len(one.forms) > 1 else one.forms[0]
        template.add(key, locations=[(one.path, one.line)])
    catalogue = read(path) if path.exists() else _new(language)
    catalogue.update(template, no_fuzzy_matching=True)
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        pofile.write_po(file, catalogue, include_lineno=False, sort_by_file=True, width=100)
    return catalogue


def read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return pofile.read_po(file, abort_invalid=True)


def mistakes(catalogue: Catalog) -> Iterator[str]:
    """A translation that names a value which it is not given would fail in the window."""
    for message in catalogue:
        originals, translations = _forms(message.id), _forms(message.string)
        given = set().union(*map(placeholders, originals))
        if message.pluralizable:
            given.add("count")
        for text in filter(None, translations if message.id else ()):
            try:
                used = placeholders(text)
            except ValueError:
                yield f"“{text}” has a brace that is not closed."
                continue
            if used - given or given - used - {"count"}:
                yield f"“{text}” must have the placeholders of “{originals[-1]}”."


def compiled(catalogue: Catalog) -> bytes:
    buffer = BytesIO()
    mofile.write_mo(buffer, catalogue)
    return buffer.getvalue()


def _new(language: str) -> Catalog:
    return Catalog(locale=language, project="Memlens", header_comment="", fuzzy=False)


def _forms(text: str | Iterable[str] | None) -> list[str]:
    return [text] if isinstance(text, str) else list(text or ())
