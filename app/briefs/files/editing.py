"""Editing a file in Memlens's own window. What is saved is a hand edit like any other."""

from dataclasses import dataclass
from difflib import SequenceMatcher
from pathlib import Path

from app.briefs.files import disk
from app.briefs.files.following import keep_files_in_step
from app.briefs.files.lines import line_end_of
from app.briefs.files.managing import load_active_file
from app.translation import tr
from store.errors import InvalidInputError
from store.vault import Vault


@dataclass(frozen=True, slots=True, repr=False)
class Overtaken:
    """Nothing was saved, because the file had changed."""

    on_disk: str
    # The file as it is now, with the edits made again in it.
    combined: str


def text_to_edit(vault: Vault, file_id: str) -> str:
    """With \\n line ends."""
    keep_files_in_step(vault)
    with vault.read() as tx:
        return _plain(disk.read(Path(load_active_file(tx, file_id).path)).text)


def save_edit(vault: Vault, file_id: str, opened: str, edited: str) -> Overtaken | None:
    """`opened` is the text that the edit began from."""
    if any("\ud800" <= letter <= "\udfff" for letter in edited):
        raise InvalidInputError(tr("It has a character that is not valid text."))
    with vault.write(quietly=True) as tx:
        path = Path(load_active_file(tx, file_id).path)
        content = disk.read(path)
        if (on_disk := _plain(content.text)) != opened:
            return Overtaken(on_disk, _combined(opened, edited, on_disk))
        disk.write(path, content, edited.replace("\n", line_end_of(content.text)))
    keep_files_in_step(vault)
    return None


def _plain(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _combined(base: str, mine: str, theirs: str) -> str:
    """Every line that either side added, and none that either side took out."""
    lines = base.split("\n")
    added: list[list[str]] = [[] for _ in range(len(lines) + 1)]
    removed: set[int] = set()
    for side in (theirs.split("\n"), mine.split("\n")):
        for tag, start, end, first, last in SequenceMatcher(None, lines, side).get_opcodes():
            if tag != "equal":
                removed.update(range(start, end))
                added[start] += side[first:last] if side[first:last] != added[start] else []
    result = []
    for number, before in enumerate(added):
        result += before + ([] if number in removed else lines[number : number + 1])
    return "\n".join(result)
