"""The owner adds a memory or a relation, or corrects one."""

from dataclasses import replace

from app.beliefs.change import Change, Done, changing
from app.beliefs.lifecycle import APPLIES_TO, believe, expire_if_due, move_handover, renew
from app.beliefs.lookup import load_memories
from app.beliefs.names import NameBook, references
from app.beliefs.views import describe
from app.review.approving import new_people_in, stop_asking_about
from app.review.gate import GateRefusedError, SecretRefusedError
from app.review.intake import Route, Verdict, take_in
from app.review.limits import relation_sentence, tidy_proposal
from app.review.proposal import Proposal
from app.review.screening import DELICATE_RULES, REFUSALS, Gate
from app.translation import tr, translated
from store.errors import InvalidInputError, MemlensError
from store.records import Memory
from store.vault import Vault
from store.vocabulary import Action, Flag, Rule, Setting, Status
from store.words import normal_form

# To change one of these is to vouch for the memory as it now stands.
_RENEWING = ("statement", "value", "certainty", "pinned")


def add_memory(
    vault: Vault, proposal: Proposal, *, review: bool = False, keep_sensitive: bool = False
) -> Done:
    """The first of the result's ids is the memory: new, or the one that already says this."""
    with changing(vault, Action.ADD) as change:
        route = Route(review=review, keep_sensitive=keep_sensitive)
        [outcome] = take_in(change, [proposal], route)
        filed = (one.project_id for one in change.memories.added.values() if one.project_id)
        in_closed = any(one.closed for one in change.tx.entities.resolve(filed).values())
    # Raised only now, so that the count of refusals is kept.
    if outcome.verdict is Verdict.SECRET:
        raise SecretRefusedError
    if outcome.verdict is Verdict.REFUSED:
        raise GateRefusedError(
            tr(
                "{reason} Your rules refuse that, so it was not stored.",
                reason=translated(outcome.reason or ""),
            )
        )
    if outcome.memory_id is None:
        raise InvalidInputError(
            tr("{reason} Nothing was stored.", reason=translated(outcome.reason or ""))
        )
    notice = None
    if outcome.verdict is Verdict.DUPLICATE:
        notice = tr("The vault already has this memory, so no second one was made.")
    elif outcome.brought_back:
        notice = tr("You had this forgotten before. It is stored again now.")
    elif outcome.verdict is Verdict.PENDING and not review:
        notice = tr("It looks sensitive, so it waits in the inbox until you approve it.")
    elif outcome.verdict is Verdict.SAVED and {Flag.CONFLICT, Flag.CLASH} & set(outcome.flags):
        notice = tr("Another memory seems to say otherwise. The two wait under “Needs a look”.")
    elif (added := change.memories.added[outcome.memory_id]).status is Status.EXPIRED:
        ran_out = added.valid_until == added.expires
        cause = tr("Its end date has passed") if ran_out else tr("Its milestone is complete")
        notice = tr("{cause}, so it is stored as expired.", cause=cause)
    elif in_closed:
        notice = tr("Its project is closed, so it will not end with that.")
    return change.done([outcome.memory_id], notice)


def edit_memory(
    vault: Vault,
    memory_id: str,
    proposal: Proposal,
    *,
    seen_revision: int | None = None,
    approve: bool = False,
    keep_sensitive: bool = False,
) -> Done:
    """Revises the memory under the same id. Start from `MemoryView.as_proposal()`.

    Evidence is a record of what was said, so the proposal's quote and speaker are ignored.
    """
    with changing(vault, Action.APPROVE if approve else Action.EDIT) as change:
        [memory] = load_memories(change.tx, [memory_id])
        if seen_revision not in (None, memory.revision):
            raise MemlensError(
                tr("This memory was changed elsewhere after you opened it. Look at it again first.")
            )
        outdated = _leaves_value_behind(memory, proposal)
        if outdated:
            proposal = replace(proposal, attribute=None, value=None)
        revise_content(change, memory, proposal, keep_sensitive=keep_sensitive)
        edited = change.memories.latest(memory)
        if approve and edited.status in APPLIES_TO[Action.APPROVE]:
            believe(change, edited)
            # In case an earlier approval, which was undone, had shared it.
            change.tx.accounts.share([memory.id], ())
            stop_asking_about(change, new_people_in([edited]))
        elif edited.status is Status.CURRENT:
            expire_if_due(change, edited)
    marked = edited.sensitive and not (proposal.sensitive or keep_sensitive)
    notices = [
        *([tr("It looks sensitive, so it is now marked as such.")] if marked else []),
        *(
            [tr("Its value “{value}” no longer fits, and was taken off.", value=memory.value)]
            if outdated
            else []
        ),
    ]
    return change.done([memory.id], " ".join(notices) or None)


def _leaves_value_behind(memory: Memory, edit: Proposal) -> bool:
    """An exact look-up must not go on giving the value that was just corrected."""
    value = f" {normal_form(memory.value or '')} "
    before, after = (f" {normal_form(one.statement)} " for one in (memory, edit))
    unchanged = bool(memory.value and edit.statement) and edit.value == memory.value
    return unchanged and value in before and value not in after


def revise_content(
    change: Change, memory: Memory, proposal: Proposal, *, keep_sensitive: bool = False
) -> None:
    before = describe(change.tx, [memory], change.now)[0].as_proposal()
    proposal = tidy_proposal(_reworded_relation(before, proposal))
    proposal = _gated(change, before, proposal, keep_sensitive=keep_sensitive)
    names = NameBook(change)
    same_stage = (proposal.project, proposal.milestone) == (before.project, before.milestone)
    fields = proposal.content() | names.links(proposal)
    if same_stage:
        # Two merged projects may each have a milestone of that name.
        fields["milestone_id"] = memory.milestone_id
    old_refs = references(before)
    for field, ref in references(proposal).items():
        if ref == old_refs[field]:
            # It may refer to a merged entity, and must return to it if the merge is undone.
            fields[field] = getattr(memory, field)
    if proposal.said_at != before.said_at and memory.valid_from == memory.said_at:
        fields["valid_from"] = proposal.said_at
    if replace(memory, **fields) == memory:
        return
    edited = change.revise(memory, **fields)
    if any(getattr(edited, name) != getattr(memory, name) for name in _RENEWING):
        renew(change, edited)
    if edited.valid_from != memory.valid_from:
        move_handover(change, edited)
    if edited.subject_id and Flag.WHICH_PERSON in edited.flags:
        change.revise(edited, flags=tuple(f for f in edited.flags if f is not Flag.WHICH_PERSON))


def _gated(change: Change, before: Proposal, after: Proposal, *, keep_sensitive: bool) -> Proposal:
    """Only what the edit brings in is held against it."""
    gate = Gate(change.tx, Route())
    if gate.names_someone_kept_out(after) and not gate.names_someone_kept_out(before):
        raise InvalidInputError(
            tr("It names someone who is marked “never store”. Nothing was changed.")
        )
    had, found = gate.concerns(before), gate.concerns(after)
    held = {rule for rule in found if gate.settings[rule] is not Setting.ALLOW}
    if Rule.SECRET in held and not (keep_sensitive or (before.sensitive and Rule.SECRET in had)):
        raise SecretRefusedError
    new = held & DELICATE_RULES - had
    refused = [rule for rule in REFUSALS if rule in new and gate.settings[rule] is Setting.REFUSE]
    if refused and not (keep_sensitive or after.sensitive):
        _, reason = REFUSALS[refused[0]]
        raise GateRefusedError(
            tr("{reason} Your rules refuse that, so nothing was changed.", reason=reason)
        )
    return replace(after, sensitive=True) if new or Rule.SECRET in found else after


def _reworded_relation(before: Proposal, after: Proposal) -> Proposal:
    """A statement that only spelt out the relation follows it when it changes."""
    if not (before.subject and before.relation and before.object and after.relation):
        return after
    spelt_out = relation_sentence(before.subject.name, before.relation, before.object.name)
    return replace(after, statement="") if after.statement == spelt_out else after
