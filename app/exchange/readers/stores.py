"""Every store of memories in a file, a folder or a zip."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from app.exchange.readers.candidates import GZIP, Sort, gunzipped, in_folder, in_zip
from app.exchange.readers.conversations.reading import named, refusal
from app.exchange.readers.files import is_vault_database, load_bytes
from app.exchange.readers.foreign import READABLE
from app.exchange.readers.formats import read_bytes, read_file
from app.exchange.readers.found_file import FoundFile
from app.exchange.readers.notes.claude_ai import UNNAMED_PROJECTS
from app.exchange.readers.notes.claude_projects import name_projects
from app.exchange.readers.notes.tree import read_tree
from app.exchange.reading import Problem, Reading
from app.progress import Progress
from app.translation import tr
from store.errors import InvalidInputError
from store.vocabulary import SourceFormat

_ZIP = (b"PK\x03\x04", b"PK\x05\x06")
# Any program may have a file that looks like these, so they count only where nothing else does.
_PLAIN_FORMATS = frozenset(
    {
        *(SourceFormat.JSON, SourceFormat.JSON_LINES, SourceFormat.CSV, SourceFormat.MEMLENS),
        *(SourceFormat.MARKDOWN, SourceFormat.MEMORY_LIST),
    }
)
_CAUSES_NAMED = 3


def read_stores(path: Path, progress: Progress, *, only_known: bool = False) -> list[Reading]:
    """With `only_known`, loose notes and plain files are passed over, and there may be none."""
    head = head_of(path, 4)
    if not (path.is_dir() or head.startswith((*_ZIP, GZIP))):
        return [replace(read_file(path, progress), path=path)]
    try:
        if head.startswith(GZIP):
            reading = read_bytes(gunzipped(load_bytes(path)), progress, path.stem)
            return [_placed(reading, path)]
        return _read_many(path, progress, only_known=only_known)
    except InvalidInputError as error:
        raise refusal(path, str(error)) from None


def head_of(path: Path, size: int) -> bytes:
    """Empty for whatever is no readable file; reading it properly says why."""
    if is_vault_database(path):
        raise refusal(
            path, tr("It is an encrypted Memlens vault. Open that vault and export from it.")
        )
    with suppress(OSError, ValueError):
        if path.is_file():
            with path.open("rb") as file:
                return file.read(size)
    return b""


def _read_many(root: Path, progress: Progress, *, only_known: bool) -> list[Reading]:
    files: dict[Sort, list[FoundFile]] = defaultdict(list)
    is_folder = root.is_dir()
    found = in_folder(root, progress) if is_folder else in_zip(root, progress, plain=not only_known)
    for sort, file in found:
        files[sort].append(file)
    failures: list[str] = []
    read = _read_each(root, files[Sort.STORE], progress, failures)
    damaged = [Problem(1, failure) for failure in failures]
    read += _read_each(root, files[Sort.LIKELY], progress, failures)
    readings = [one for one in read if one.format not in _PLAIN_FORMATS]
    readings += _read_zips(files[Sort.ZIP], progress)
    readings += read_tree(root, files[Sort.NOTE], progress, only_known=True)
    if not (readings or only_known):
        readings = read + read_tree(root, files[Sort.NOTE], progress, only_known=False)
        readings += _read_each(root, files[Sort.PLAIN], progress, failures)
    readings = _one_copy_each(readings)
    for reading in readings:
        if UNNAMED_PROJECTS in reading.notes:
            name_projects(reading, root, progress)
    if len(readings) > 1:
        readings = _without_exports(readings)
    if readings:
        readings[0].problems += damaged
    if only_known or any(one.holds_anything for one in readings):
        return readings
    failures += [each.message for one in readings for each in one.problems]
    failures += [note for one in readings for note in one.notes]
    raise InvalidInputError(
        " ".join([_nothing_in(root), *list(dict.fromkeys(failures))[:_CAUSES_NAMED]])
    )


def _nothing_in(root: Path) -> str:
    if root.is_dir():
        return tr("It is a folder with no memories or conversations that Memlens can read.")
    return tr(
        "It seems to be an office document, or a zip archive with no memories or conversations "
        "that Memlens can read. If it is a spreadsheet, save it as CSV."
    )


def _read_each(
    root: Path, files: Iterable[FoundFile], progress: Progress, failures: list[str]
) -> list[Reading]:
    readings = []
    for file in files:
        try:
            data = file.load()
            if data.startswith(GZIP):
                reading = read_bytes(gunzipped(data), progress, file.way.stem)
            else:
                reading = read_bytes(data, progress, file.way.name, file.path)
        except InvalidInputError as error:
            # Its first sentence is the cause. The rest lists what can be read.
            failures.append(named(file.way.parts, str(error).removesuffix(READABLE).rstrip()))
            continue
        readings.append(_placed(reading, file.path) if file.path else _inside(reading, root, file))
    return readings


def _read_zips(files: Iterable[FoundFile], progress: Progress) -> list[Reading]:
    readings = []
    for path in (file.path for file in files if file.path):
        # A folder may have any number of zips that are nothing to do with memories.
        with suppress(InvalidInputError):
            readings += _read_many(path, progress, only_known=True)
    return readings


def _placed(reading: Reading, path: Path) -> Reading:
    transcripts = [replace(one, path=path) for one in reading.transcripts]
    return replace(reading, path=path, transcripts=transcripts)


def _inside(reading: Reading, archive: Path, file: FoundFile) -> Reading:
    return replace(
        _placed(reading, archive),
        items=[replace(item, file=str(file.way)) for item in reading.items],
        problems=[
            Problem(one.line, named(file.way.parts, one.message)) for one in reading.problems
        ],
    )


def _one_copy_each(readings: Sequence[Reading]) -> list[Reading]:
    """OpenMemory exports everything twice. Its JSON file, which sorts first, tells more."""
    seen: set[str | None] = set()
    kept = []
    for reading in sorted(readings, key=_file_name):
        if reading.format is SourceFormat.OPENMEMORY:
            fresh = [item for item in reading.items if not item.key or item.key not in seen]
            seen.update(item.key for item in fresh)
            if reading.items and not fresh:
                continue
            reading.items = fresh
        kept.append(reading)
    return kept


def _file_name(reading: Reading) -> tuple[str, str]:
    return str(reading.path), next((item.file or "" for item in reading.items), "")


def _without_exports(readings: list[Reading]) -> list[Reading]:
    others = [one for one in readings if one.export is None]
    if not others:
        raise InvalidInputError(tr("It holds several Memlens exports. Import one at a time."))
    if len(others) < len(readings):
        others[0].notes.append(tr("A Memlens export in it was passed over. Import that by itself."))
    return others
