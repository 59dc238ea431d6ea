"""The lines that Memlens would write if no hand had touched the file."""

from dataclasses import dataclass, replace

from app.beliefs.lookup import load_resolved_entity
from app.briefs.brief import BriefRequest, Entry
from app.briefs.compiling import compile_brief
from app.briefs.files.lines import Hasher
from app.briefs.rendering import heading_text, line_text, render
from app.translation import in_english
from store.records import Entity
from store.tables.brief_files import BriefFile
from store.tables.conditions import Readable
from store.transaction import Transaction
from store.vault import Vault

BEGIN = "<!-- Memlens keeps this part up to date. Edits stay, and go to its inbox. -->"
END = "<!-- End of the part that Memlens keeps. -->"


@dataclass(frozen=True, slots=True, repr=False)
class DraftLine:
    text: str
    digest: bytes
    slot: bytes
    # None for a heading or the like, and for a conflict, which is no one memory's line.
    entry: Entry | None = None
    # Every memory that it shows.
    memory_ids: tuple[str, ...] = ()
    # The slot of its section's heading.
    section: bytes | None = None

    @property
    def memory_id(self) -> str | None:
        return self.entry.memory_id if self.entry else None


def open_to_files(tx: Transaction, project: Entity) -> Readable:
    family = frozenset(tx.entities.family_ids([project.id]))
    return Readable(family, personal=False, sensitive=False)


@in_english()
def draft_for(vault: Vault, tx: Transaction, file: BriefFile) -> list[DraftLine]:
    project, hasher = load_resolved_entity(tx, file.project_id), Hasher(vault.ledger)
    request = BriefRequest(file.budget, everything=True)
    brief = compile_brief(tx, open_to_files(tx, project), project, request, vault.clock())

    def line(text: str, slot: str) -> DraftLine:
        return DraftLine(text.strip(), hasher.of_line(text), hasher.of_label(slot))

    def paragraph(text: str, slot: str) -> list[DraftLine]:
        return [line("", f"before {slot}"), line(text, slot)]

    lines = [line(BEGIN, "begin"), *paragraph(render(brief.opening, (), ()), "opening")]
    for section in brief.sections:
        part = paragraph(heading_text(section.title), section.title)
        for one in section.lines:
            entry = None if one.disputed else one.entries[0]
            shown = line(line_text(one), " ".join(sorted(one.memory_ids)))
            part.append(replace(shown, entry=entry, memory_ids=one.memory_ids))
        lines += [replace(one, section=part[1].slot) for one in part]
    if brief.closing:
        lines += paragraph(render("", (), brief.closing), "closing")
    return [*lines, *paragraph(END, "end")]
