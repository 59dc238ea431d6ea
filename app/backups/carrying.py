"""What a restore does not turn back: who is locked out, and which files lie outside the vault."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from typing import TypeVar

from app import wording
from app.agents.registry import state_of
from app.translation import tr
from store.errors import DamagedVaultError
from store.tables.accounts import Account, Grant
from store.tables.brief_files import BriefFile, SeenLine
from store.tables.copies import Copy
from store.transaction import Transaction
from store.vault import Vault
from store.vocabulary import Action, Actor, CopyKind

T = TypeVar("T")


@dataclass(frozen=True, slots=True, repr=False)
class Carried:
    """Each is None when the replaced database could not say."""

    agents: list[tuple[Account, bytes | None]] | None = None
    copies: list[Copy] | None = None
    brief_files: list[tuple[BriefFile, list[SeenLine]]] | None = None
    settings: tuple[bool, int] | None = None


@dataclass(frozen=True, slots=True)
class Agents:
    paused: int
    kept_revoked: int
    # Connected after the backup was made.
    unknown: int


def read_carried(replaced: Vault) -> Carried:
    """Table by table, as a damaged database may still answer some."""

    def ask(question: Callable[[Transaction], T]) -> T | None:
        with suppress(DamagedVaultError), replaced.read() as tx:
            return question(tx)
        return None

    return Carried(
        ask(lambda tx: [(one, tx.accounts.token_hash_of(one.id)) for one in tx.accounts.all()]),
        ask(lambda tx: tx.copies.all()),
        ask(lambda tx: [(one, tx.brief_files.lines(one.id)) for one in tx.brief_files.all()]),
        ask(lambda tx: tx.backup_plan.get()),
    )


def carry_over(tx: Transaction, carried: Carried, now: datetime) -> Agents:
    if carried.copies:
        # Forgetting may have blanked a part of a path since.
        tx.copies.delete(copy.id for copy in carried.copies)
        tx.copies.add(carried.copies)
    if carried.brief_files is not None:
        _carry_brief_files(tx, carried.brief_files, now)
    else:
        _stop_brief_files(tx, now)
    if carried.settings:
        automatic, days = carried.settings
        tx.backup_plan.set(automatic=automatic, days=days)
    return _stop_agents(tx, carried.agents or [], now)


def files_to_stop(restored: Vault, carried: Carried) -> int:
    """How many INDEX.md files `carry_over` is about to stop."""
    with restored.read() as tx:
        return len(tx.brief_files.active()) if carried.brief_files is None else 0


def about_stopped_files(count: int) -> list[str]:
    if not count:
        return []
    it, is_ = ("it", tr("It is")) if count == 1 else ("them", tr("They are"))
    return [
        tr(
            "Memlens no longer writes {index_md_files}, as it cannot tell what happened to {it} "
            "after the backup. {value} left untouched, and forgetting does not reach {it}. To "
            "start again, choose “Write INDEX.md” in the project’s brief.",
            index_md_files=wording.counted(count, "INDEX.md file"),
            it=it,
            value=is_,
        )
    ]


def _stop_brief_files(tx: Transaction, now: datetime) -> None:
    """What was written or forgotten in them since would pass for hand edits, or be put back."""
    for file in tx.brief_files.active():
        tx.brief_files.stop(file.id, now)
        tx.activity.log(now, Actor.MEMLENS, Action.STOP_FILE, [file.project_id])


def _stop_agents(
    tx: Transaction, later: list[tuple[Account, bytes | None]], now: datetime
) -> Agents:
    restored = {account.id: account for account in tx.accounts.all()}
    revoked = []
    for account, token_hash in later:
        if (earlier := restored.get(account.id)) is None or earlier.revoked_at:
            continue
        if account.revoked_at:
            tx.accounts.update(account.id, revoked_at=account.revoked_at, paused_at=None)
            tx.accounts.set_grant(account.id, Grant())
            tx.accounts.stop_sharing_with(account.id)
            tx.rules.remove_promotions_of(account.id)
            revoked.append(account.id)
        elif earlier.has_token:
            # A token that was replaced must not work again.
            tx.accounts.update(account.id, token_hash=token_hash)
    paused = [account for account in tx.accounts.all() if _can_call(account)]
    for account in paused:
        tx.accounts.update(account.id, paused_at=account.paused_at or now)
    paused_ids = [account.id for account in paused]
    for action, ids in ((Action.REVOKE, revoked), (Action.PAUSE, paused_ids)):
        if ids:
            tx.activity.log(now, Actor.MEMLENS, action, ids)
    unknown = sum(_can_call(account) and account.id not in paused_ids for account, _ in later)
    return Agents(len(paused), len(revoked), unknown)


def _can_call(account: Account) -> bool:
    return state_of(account).can_call


def _carry_brief_files(
    tx: Transaction, files: list[tuple[BriefFile, list[SeenLine]]], now: datetime
) -> None:
    """The files are as they were last written. Unknown, their lines would count as hand edits."""
    for file in tx.brief_files.all():
        tx.brief_files.delete(file.id)
    for file, lines in files:
        if not tx.entities.existing([file.project_id]):
            tx.copies.record(CopyKind.EXPORT, file.path, now)
            continue
        cited = {id_ for line in lines for id_ in (line.memory_id, line.reworded_id) if id_}
        there = {id_: id_ for id_ in tx.memories.existing(cited)}
        tx.brief_files.add(file)
        tx.brief_files.set_lines(
            file.id,
            [
                replace(
                    line,
                    memory_id=there.get(line.memory_id or ""),
                    reworded_id=there.get(line.reworded_id or ""),
                )
                for line in lines
            ],
        )
