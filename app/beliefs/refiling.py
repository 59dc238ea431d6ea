"""Filing many memories under another person or project at once."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from typing import Any

from app.beliefs.change import Change, Done, changing
from app.beliefs.lookup import load_memories
from app.beliefs.names import NameBook
from app.progress import Progress
from app.review.acquaintance import as_owner
from app.review.concerns import concerns_of
from app.review.gate import GateRefusedError, SecretRefusedError, has_secret
from app.review.limits import tidy_ref
from app.review.proposal import EntityRef, Proposal
from app.review.route import Route
from app.review.screening import DELICATE_RULES, Gate
from app.translation import tr
from app.wording import listed_in_part, memories
from store.errors import InvalidInputError
from store.records import Entity, Memory
from store.tables.accounts import Account
from store.vault import Vault
from store.vocabulary import Action, EntityKind, Flag, Rule, Setting

_AGENTS_NAMED = 5


class Keep(Enum):
    AS_IT_IS = "as it is"


@dataclass(frozen=True, slots=True)
class Filing:
    """None is nobody, and no project. A name that is new is created."""

    subject: EntityRef | Keep | None = Keep.AS_IT_IS
    project: str | Keep | None = Keep.AS_IT_IS


def file_under(
    vault: Vault,
    memory_ids: Sequence[str],
    filing: Filing,
    progress: Progress | None = None,
    *,
    keep_sensitive: bool = False,
    dry_run: bool = False,
) -> Done:
    """The result's notice says who can read them that could not, and what else follows."""
    progress = progress or Progress()

    def work(refiler: Refiler) -> None:
        chosen = load_memories(refiler.change.tx, memory_ids, progress)
        fields = _fields(refiler, filing) if chosen else {}
        for memory in progress.over(tr("Filing memories"), chosen):
            refiler.move(memory, **fields)

    return refile(vault, Action.EDIT, work, progress, keep_sensitive, dry_run)


def refile(
    vault: Vault,
    action: Action,
    work: Callable[["Refiler"], None],
    progress: Progress,
    keep_sensitive: bool,
    dry_run: bool,
) -> Done:
    """One transaction and one undo step."""

    def gather(change: Change) -> str | None:
        refiler = Refiler(change)
        work(refiler)
        return refiler.finish(keep_sensitive=keep_sensitive)

    if dry_run:
        with vault.read() as tx:
            notice = gather(change := Change(vault, tx, action))
    else:
        with changing(vault, action, progress) as change:
            notice = gather(change)
    return change.done(notice=notice)


def _fields(refiler: "Refiler", filing: Filing) -> dict[str, str | None]:
    refs: dict[str, EntityRef | None] = {}
    if not isinstance(filing.subject, Keep):
        refs["subject_id"] = as_owner(tidy_ref(filing.subject))
    if not isinstance(filing.project, Keep):
        refs["project_id"] = tidy_ref(EntityRef(filing.project or "", EntityKind.PROJECT))
    if not refs:
        raise InvalidInputError(tr("Say whom or which project to file them under."))
    if has_secret(tuple(refs.values())):
        raise SecretRefusedError
    if any(ref and refiler.gate.kept_out.spans_in(ref.name) for ref in refs.values()):
        raise InvalidInputError(
            tr("That is someone who is marked “never store”. Nothing was changed.")
        )
    names = NameBook(refiler.change)
    return {field: names.ensure(ref).id if ref else None for field, ref in refs.items()}


class Refiler:
    """Moves memories within one change, under the gate's rules, and tells what follows from it."""

    def __init__(self, change: Change) -> None:
        self.change = change
        self.gate = Gate(change.tx, Route())
        self._stored: dict[str, Entity] = {}
        self._moves: list[tuple[Memory, Memory]] = []
        self._counts: Counter[str] = Counter()

    def move(self, memory: Memory, **ids: Any) -> None:
        """With no ids, it is only looked at again, as its subject has become something else."""
        fields = {
            field: id_
            for field, id_ in ids.items()
            if self._target_id(id_) != self._target_id(getattr(memory, field))
        }
        if memory.relation and {"subject_id", "object_id"} & fields.keys():
            # It would claim of the new subject what was said of the old one.
            fields |= {"relation": None, "object_id": None}
            self._counts["relations"] += 1
        if "project_id" in fields and memory.milestone_id:
            fields["milestone_id"] = None
            self._counts["milestones"] += 1
        if fields.get("subject_id") and Flag.WHICH_PERSON in memory.flags:
            fields["flags"] = tuple(one for one in memory.flags if one is not Flag.WHICH_PERSON)
        if self._becomes_delicate(memory, replace(memory, **fields)):
            fields["sensitive"] = True
            self._counts["marked"] += 1
        if fields:
            self._moves.append((memory, self.change.revise(memory, Action.EDIT, **fields)))

    def finish(self, *, keep_sensitive: bool) -> str | None:
        counts = self._counts
        if counts["refused"] and not keep_sensitive:
            raise GateRefusedError(
                tr(
                    "Filed that way, {memories} would seem to be about another person’s health, or "
                    "a remark about someone. Your rules refuse that, so nothing was changed.",
                    memories=memories(counts["refused"]),
                )
            )
        effects = {
            "marked": tr("Marked as sensitive, because of whom it is about"),
            "relations": tr("No longer a relation on the map"),
            "milestones": tr("No longer ending with a milestone"),
        }
        told = [f"{text}: {memories(counts[key])}." for key, text in effects.items() if counts[key]]
        return " ".join([*self._scopes(), *told]) or None

    def _target(self, id_: str) -> Entity:
        """As it is stored, following merges."""
        if id_ not in self._stored:
            added = self.change.entities.added.get(id_)
            self._stored[id_] = added or self.change.tx.entities.resolve([id_])[id_]
        return self._stored[id_]

    def _target_id(self, id_: str | None) -> str | None:
        return id_ and self._target(id_).id

    def _becomes_delicate(self, old: Memory, new: Memory) -> bool:
        """“Has asthma” is another matter once it is said of someone else."""
        before = self._target(old.subject_id) if old.subject_id else None
        after = (
            self.change.entities.latest(self._target(new.subject_id)) if new.subject_id else None
        )
        if old.sensitive or before == after or not (found := _concerns(new, after)):
            return False
        settings = {self.gate.settings[rule] for rule in found - _concerns(old, before)}
        self._counts["refused"] += Setting.REFUSE in settings
        return bool(settings - {Setting.ALLOW})

    def _scopes(self) -> list[str]:
        moved = [(old, new) for old, new in self._moves if old.project_id != new.project_id]
        if not moved:
            return []
        told = []
        if personal := sum(new.project_id is None for _, new in moved):
            told.append(
                tr(
                    "Personal from now on: {memories}. Agents that may read personal memories get "
                    "those in every project.",
                    memories=memories(personal),
                )
            )
        entered = {new.project_id for _, new in moved if new.project_id}
        if any(self._target(id_).closed for id_ in entered):
            told.append(tr("The project is closed, so nothing will end with that."))
        gains = [
            f"{account.name} ({memories(gained)})"
            for account in self.change.tx.accounts.all()
            if not account.revoked_at and (gained := self._gained(account, moved))
        ]
        if gains:
            return [
                tr("Newly readable by {names}.", names=listed_in_part(gains, _AGENTS_NAMED)),
                *told,
            ]
        return [*told, tr("No agent gains access.")]

    def _gained(self, account: Account, moved: list[tuple[Memory, Memory]]) -> int:
        grant, accounts = account.grant, self.change.tx.accounts
        granted = set(map(self._target_id, grant.project_ids))

        def covers(memory: Memory) -> bool:
            if memory.project_id is None:
                return grant.personal
            return grant.all_projects or self._target_id(memory.project_id) in granted

        return sum(
            not new.sensitive or grant.sensitive or account.id in accounts.shared_with(new.id)
            for old, new in moved
            if covers(new) and not covers(old)
        )


def _concerns(memory: Memory, subject: Entity | None) -> set[Rule]:
    proposal = Proposal(
        memory.statement,
        EntityRef(subject.name, subject.kind) if subject else None,
        attribute=memory.attribute,
        value=memory.value,
        exceptions=memory.exceptions,
    )
    return concerns_of(proposal, by_hand=True) & DELICATE_RULES
