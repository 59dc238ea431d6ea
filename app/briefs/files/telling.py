"""Puts hand edits to the owner. An agent may have made them, so they arrive as an agent's do."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from app.beliefs.change import Change
from app.beliefs.views import views_of
from app.briefs.files.draft import DraftLine, open_to_files
from app.briefs.files.lines import Hasher
from app.briefs.files.noticing import FileLine, Page
from app.briefs.files.reading import proposal_of, statements_among
from app.briefs.files.refusals import as_refused
from app.progress import Progress
from app.review.intake import Outcome, Route, Verdict, take_in
from app.review.proposal import Proposal
from store.ids import new_id
from store.records import Agent, Entity
from store.tables.brief_files import HAND_EDITOR_ID, Role
from store.tables.requests import ChangeRequest
from store.transaction import Transaction
from store.vault import Vault
from store.vocabulary import UNDECIDED, Action, Kind, SourceType, Status

FILE_NAME = "INDEX.md"
# The rest wait for the next look, so that a pasted book holds no one up.
MOST_AT_ONCE = 50


class Teller:
    def __init__(
        self, vault: Vault, tx: Transaction, project: Entity, path: Path, draft: Sequence[DraftLine]
    ) -> None:
        self._vault, self._tx, self._project = vault, tx, project
        # Agents are given a memory's source, and need not learn the whole path.
        self._source = f"{path.parent.name}/{path.name}"
        self._entries = {line.memory_id: line.entry for line in draft}

    def tell(self, page: Page) -> None:
        added = []
        for line, kind in statements_among(page.lines):
            if kind and line.seen.untold:
                added.append((line, kind))
            elif line.seen.untold:
                line.seen = replace(line.seen, untold=False)
        deleted = [line.memory_id for line in page.absent if line.untold and line.memory_id]
        page.absent = [replace(line, untold=False) for line in page.absent]
        if added or deleted:
            self._sign_in()
        for line, kind in added[:MOST_AT_ONCE]:
            if not self._propose(line, kind):
                break
        for memory_id in deleted:
            self._ask(memory_id, Action.RETIRE, f"Its line was deleted from {self._source}.")

    def _sign_in(self) -> None:
        if self._tx.accounts.get(HAND_EDITOR_ID) is None:
            agent = Agent(id=HAND_EDITOR_ID, name=FILE_NAME, created_at=self._vault.clock())
            self._tx.provenance.add_agent(agent)
        # A rule trusts one agent, and no one knows who wrote to the file.
        self._tx.rules.remove_promotions_of(HAND_EDITOR_ID)

    def _propose(self, line: FileLine, kind: Kind) -> bool:
        """False when the inbox has no room for it yet."""
        proposal = self._proposal(line, kind)
        change = Change(self._vault, self._tx, Action.PROPOSE, HAND_EDITOR_ID)
        route = Route(agent_id=HAND_EDITOR_ID, reader=open_to_files(self._tx, self._project))
        [outcome] = take_in(change, [proposal], route)
        if outcome.verdict is Verdict.INBOX_FULL:
            return False
        change.apply(Progress())
        line.seen = replace(line.seen, untold=False)
        if outcome.refusal:
            line.seen = as_refused(line.seen, outcome.refusal, Hasher(self._vault.ledger))
        elif outcome.verdict is not Verdict.DUPLICATE or outcome.status in UNDECIDED:
            line.seen = replace(line.seen, memory_id=outcome.memory_id)
        elif outcome.status is Status.CURRENT:
            self._note_repeat(line, proposal, outcome)
        return True

    def _proposal(self, line: FileLine, kind: Kind) -> Proposal:
        reworded = [line.seen.reworded_id] if line.seen.reworded_id else []
        base = Proposal("", kind=kind)
        for view in views_of(self._tx, reworded, self._vault.clock()):
            if view.status is Status.CURRENT and not view.sensitive:
                base = replace(view.as_proposal(), replaces=view.id, said_at=None)
        proposal = proposal_of(line.text, base, self._entries.get(base.replaces or ""))
        return replace(
            proposal,
            project=self._project.name,
            source_type=SourceType.OBSERVED,
            source_ref=self._source,
        )

    def _note_repeat(self, line: FileLine, proposal: Proposal, outcome: Outcome) -> None:
        [memory] = self._tx.memories.get([outcome.memory_id or ""]).values()
        line.seen = replace(line.seen, memory_id=memory.id, seen_revision=memory.revision)
        # To intake, a corrected spelling is a duplicate.
        if memory.id == proposal.replaces and proposal.statement != memory.statement:
            reason = f"Its line was reworded in {self._source}."
            self._ask(memory.id, Action.EDIT, reason, proposal.statement)

    def _ask(self, memory_id: str, wish: Action, reason: str, statement: str | None = None) -> None:
        tx, now = self._tx, self._vault.clock()
        memory = tx.memories.get([memory_id])[memory_id]
        asked = any(one.action is wish for one in waiting_requests(tx, memory_id))
        if memory.status is not Status.CURRENT or asked:
            return
        request = ChangeRequest(
            id=new_id(),
            memory_id=memory_id,
            agent_id=HAND_EDITOR_ID,
            seen_revision=memory.revision,
            action=wish,
            requested_at=now,
            reason=reason,
            statement=statement,
        )
        tx.requests.add(request)
        tx.activity.log(now, HAND_EDITOR_ID, Action.REQUEST, [request.id])


def waiting_requests(tx: Transaction, memory_id: str) -> list[ChangeRequest]:
    requests = tx.requests.about(memory_id)
    return [r for r in requests if r.agent_id == HAND_EDITOR_ID and r.status is Status.PENDING]


def withdraw_requests(tx: Transaction, before: Sequence[str], page: Page) -> None:
    """A deleted line that is back in the file is no reason to retire its memory."""
    deleted = {line.memory_id for line in page.absent if line.role is Role.DELETED}
    back = {line.seen.memory_id for line in page.lines} - deleted
    requests = (one for id_ in before if id_ in back for one in waiting_requests(tx, id_))
    if ids := [one.id for one in requests if one.action is Action.RETIRE]:
        tx.requests.decide(ids, Status.REJECTED)
        tx.activity.note_change()
