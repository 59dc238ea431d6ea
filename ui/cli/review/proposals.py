"""The answers to a proposal's card, with the questions that follow from them."""

from collections.abc import Sequence
from dataclasses import replace

from app import wording
from app.agents.sharing import sharing_of
from app.beliefs.detail import MemoryDetail
from app.beliefs.editing import edit_memory
from app.beliefs.views import EntityLabel
from app.review import inbox
from app.review.paraphrases import Paraphrases
from app.vault import Vault
from app.vocabulary import Flag, Status
from ui.cli import aftermath
from ui.cli.review.cards import proposal_card
from ui.cli.review.decisions import Decision, Verb
from ui.cli.review.dialogue import Card, Dialogue, Key

APPROVE = Key("a", "approve", "Make it current, so that agents can use it.")
REPLACE = Key("p", "replace", "Approve it in place of the other, which is kept as history.")
KEEP_BOTH = Key("b", "keep both", "Approve it, and say that the other holds too.")
KEEP_ONE = Key("k", "keep only this", "Approve it, and reject the others that say much the same.")
EDIT = Key("e", "edit first", "Change its wording, and then decide.")
REJECT = Key("r", "reject", "Turn it down, with a reason if you like. It will not come back.")
LATER = Key("l", "later", f"Put it off for {inbox.DEFAULT_SNOOZE_DAYS} days.")

ASK_REASON = "Why? The agent can read this (Enter for no reason):"


class ProposalCard:
    def __init__(
        self,
        vault: Vault,
        dialogue: Dialogue,
        detail: MemoryDetail,
        alike: Paraphrases | None = None,
    ) -> None:
        self._vault, self._dialogue, self._detail = vault, dialogue, detail
        self._memory = detail.memory
        self.heading = "needs a closer look" if detail.memory.flags else "looks safe"
        self._others = alike.others(detail.memory.id) if alike else []
        self._known = alike.restated.get(detail.memory.id) if alike else None
        if self._others:
            self.heading += f"; {len(self._others) + 1} say much the same"

    def fields(self) -> Card:
        yield from proposal_card(self._detail)
        yield from (("Also waiting", one.statement) for one in self._others)
        yield "You have", self._known and f"{self._known.statement} (current; much the same)"

    def keys(self) -> list[Key]:
        others = (self._detail.replaces, *self._detail.rivals)
        contested = any(one and one.status is Status.CURRENT for one in others)
        ways = [REPLACE, KEEP_BOTH] if contested else [KEEP_ONE] if self._others else []
        return [APPROVE, *ways, EDIT, REJECT, LATER]

    def answer(self, key: Key) -> Decision | None:
        """None when nothing was changed."""
        vault, ids = self._vault, [self._memory.id]
        if key is EDIT:
            return self._edit()
        if key is LATER:
            return Decision.of(Verb.SNOOZED, ids, inbox.snooze(vault, ids))
        if key is REJECT:
            reason = self._dialogue.ask(ASK_REASON)
            inbox.require_unchanged(self._vault, self._memory)
            return Decision.of(Verb.REJECTED, ids, inbox.reject(vault, ids, reason=reason))
        return self._keep_one() if key is KEEP_ONE else self._approve(key)

    def _keep_one(self) -> Decision:
        memory, readers = self._memory, self._which_readers()
        inbox.require_unchanged(self._vault, self._memory)
        seen = {one.id: one.revision for one in self._others}
        done = inbox.keep_one(
            self._vault, memory.id, list(seen), share_with=readers, seen_revisions=seen
        )
        return replace(Decision.of(Verb.APPROVED, [memory.id], done), instead_of=list(seen))

    def _edit(self) -> Decision | None:
        memory = self._memory
        statement = self._dialogue.ask("New wording (Enter keeps it):")
        if not statement:
            return None
        proposal = replace(memory.as_proposal(), statement=statement)
        if memory.attribute:
            # An exact look-up would go on giving the old one.
            value = self._dialogue.ask("New value (Enter keeps it):")
            proposal = replace(proposal, value=value or memory.value)
        done = edit_memory(self._vault, memory.id, proposal, seen_revision=memory.revision)
        self._dialogue.note([done.notice])
        return None if done.undo_step is None else Decision.of(Verb.EDITED, [memory.id], done)

    def _approve(self, key: Key) -> Decision:
        vault, memory = self._vault, self._memory
        person, readers = self._which_person(), self._which_readers()
        inbox.require_unchanged(self._vault, self._memory)
        changes = []
        if person:
            filed = replace(memory.as_proposal(), subject=person.as_ref())
            changes.append(edit_memory(vault, memory.id, filed))
        approved = inbox.approve(
            vault,
            [memory.id],
            keep_both=key is KEEP_BOTH,
            replace_rivals=key is REPLACE,
            share_with=readers,
        )
        return Decision.of(Verb.APPROVED, [memory.id], *changes, approved)

    def _which_person(self) -> EntityLabel | None:
        people = {one.id: one for one in self._detail.could_be}
        if not people:
            return None
        names = {id_: one.name for id_, one in people.items()}
        question = "Which person is meant? A number (Enter files it under no one):"
        chosen = self._dialogue.pick(question, names, several=False)
        return people[chosen[0]] if chosen else None

    def _which_readers(self) -> list[str]:
        if not (self._memory.sensitive or Flag.SECRET in self._memory.flags):
            return []
        agents = [one for one in sharing_of(self._vault, [self._memory.id]) if one.in_scope]
        if anyway := [one.agent for one in agents if one.by_grant]:
            self._dialogue.note([f"Granted all sensitive memories here: {wording.listed(anyway)}."])
        names = {one.agent_id: one.agent for one in agents if not one.by_grant}
        question = "It is sensitive. Which agents may read it? Numbers (Enter for none):"
        return self._dialogue.pick(question, names, several=True) if names else []


def tell_aftermath(vault: Vault, dialogue: Dialogue, ids: Sequence[str]) -> None:
    dialogue.note(aftermath.reader_lines(vault, aftermath.sensitive_among(vault, ids)))
    if conflicts := aftermath.open_conflicts(vault, ids):
        dialogue.note(aftermath.conflict_lines(conflicts))
        dialogue.say("To settle it, undo with u, then choose “replace” or “keep both”.")
