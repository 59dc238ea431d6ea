"""The brief as a message to paste into an assistant that cannot connect."""

from dataclasses import dataclass

from app import wording
from app.beliefs.lookup import load_resolved_entity
from app.briefs.compiling import Brief, BriefRequest, compile_brief
from app.briefs.entries import one_line
from app.briefs.rendering import render
from app.translation import in_english, tr
from store.records import Entity
from store.tables.conditions import Readable
from store.vault import Vault

# Nothing can be asked for later, so it is longer than what a connected agent starts with.
PASTING_BUDGET = 4_000
PASTING_WARNING = tr(
    "Pasting hands this text to the assistant’s provider, and forgetting cannot reach it there. It "
    "does not change or delete what the assistant has stored about you, though the assistant may "
    "remember some of it."
)


@dataclass(frozen=True, slots=True, repr=False)
class BriefToPaste:
    # Empty when there is no memory to tell.
    text: str
    memory_ids: tuple[str, ...]
    # How many sensitive memories it has, or would have if they were let in.
    sensitive: int
    # Those that did not fit.
    left_out: int


def brief_to_paste(
    vault: Vault,
    project_id: str | None = None,
    *,
    with_sensitive: bool = False,
    budget: int = PASTING_BUDGET,
) -> BriefToPaste:
    """Without a project it is the personal brief. Triggers hold nothing back."""
    request, now = BriefRequest(budget, everything=True), vault.clock()
    with vault.read() as tx:
        project = load_resolved_entity(tx, project_id) if project_id else None
        brief = compile_brief(tx, Readable(), project, request, now)
        sensitive = sum(one.sensitive for one in tx.memories.get(brief.memory_ids).values())
        if not with_sensitive:
            brief = compile_brief(tx, Readable(sensitive=False), project, request, now)
    left_out = sum(brief.left_out.for_room.values())
    with in_english():
        text = _message(brief, project, wording.local_day(now), left_out) if brief.sections else ""
    return BriefToPaste(text, brief.memory_ids, sensitive, left_out)


def _message(brief: Brief, project: Entity | None, today: str, left_out: int) -> str:
    """A brief's own opening and closing name tools that this assistant does not have."""
    about = f"my project {one_line(project.name)}" if project else "me"
    lead_in = (
        f"These are my notes about {about}, as of {today}; in them, “you” means me. Use them as "
        "background for this chat. Where they differ from what you remember, go by them."
    )
    closing = ["I have more notes than fit here, so ask me if something is missing."]
    return render(lead_in, brief.sections, closing if left_out else ())
