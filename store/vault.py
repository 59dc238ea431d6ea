"""An open vault: its keys, database and ledger."""

import random
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from datetime import UTC, datetime
from typing import Any, Self, TypeAlias

from sqlalchemy import Connection, Engine

from store import migrations
from store.backups import back_up_before_upgrade
from store.connection import (
    damaged,
    explained_failures,
    open_engine,
    passes_quick_check,
    run_on_driver,
)
from store.destruction import clear_remains
from store.errors import (
    SEE_EXPORT,
    DamagedVaultError,
    MemlensError,
    NewerFormatError,
    StorageError,
    VaultBusyError,
    VaultLockedError,
)
from store.files import explained, sync_folder
from store.folder import VaultFolder
from store.keys import KeyFile, Keys, generate_keys
from store.ledger import Ledger
from store.leftovers import clear_leftovers
from store.lock_mark import move_lock_mark
from store.locks import file_lock
from store.rekeying import current_keys, settled_keys
from store.tables.activity import Activity, Version
from store.transaction import Transaction
from store.translation import tr
from store.write_ahead_log import note_lost_writes

Clock: TypeAlias = Callable[[], datetime]

# Larger files would make unlocking slow; their damage is reported when a page is read.
_CHECK_WHOLE_FILE_BELOW_BYTES = 8 * 2**20
_WAIT_SECONDS = 30


def system_clock() -> datetime:
    return datetime.now(UTC)


class Vault:
    """Safe to share between threads: each transaction has a connection of its own."""

    def __init__(self, folder: VaultFolder, keys: Keys, clock: Clock = system_clock) -> None:
        self.folder = folder
        self.clock = clock
        self._keys: Keys | None = keys
        self._engine: Engine | None = open_engine(folder.database, keys.database)
        self._held = ExitStack()
        self._in_memory: dict[str, Any] = {}
        self._users = 0
        self._users_changed = threading.Lock()
        # Opening it updated its format, for which every window and server had to lock it.
        self.was_upgraded = False
        # Lets what is kept outside the database follow it. It must not raise.
        self.after_commit: Callable[[Vault], None] | None = None

    @classmethod
    def create(cls, folder: VaultFolder, passphrase: str, clock: Clock) -> tuple[Self, str]:
        """Returns the vault and its recovery key."""
        with explained("create", folder.path):
            folder.path.mkdir(mode=0o700, parents=True, exist_ok=True)
            folder.path.chmod(0o700)
        vault = cls(folder, generate_keys(), clock)
        with vault._folder_lock(shared=False):
            if folder.holds_vault():
                raise MemlensError(tr("There is already a vault in {path}.", path=folder.path))
            clear_remains(folder)
            recovery_key = vault._lay_down(passphrase)
        vault._held.enter_context(vault._folder_lock(shared=True))
        return vault, recovery_key

    @classmethod
    def open(cls, folder: VaultFolder, keys: Keys, clock: Clock, *, check: bool = True) -> Self:
        """Migrates it, and settles a change of key that was interrupted."""
        vault = cls(folder, keys, clock)
        try:
            note_lost_writes(folder)
            vault._take_hold()
            if check:
                vault._check_pages()
                # A full disk, or a key file that is not there, must not keep the owner out.
                with suppress(StorageError, VaultBusyError):
                    clear_leftovers(folder)
                with suppress(DamagedVaultError, StorageError, VaultBusyError):
                    KeyFile(folder.keys).refresh_spare()
        except BaseException:
            vault.close()
            raise
        return vault

    @property
    def keys(self) -> Keys:
        if self._keys is None:
            raise VaultLockedError(tr("The vault is locked."))
        return self._keys

    @property
    def ledger(self) -> Ledger:
        return Ledger(self.folder.ledger, self.keys.ledger)

    @contextmanager
    def read(self) -> Iterator[Transaction]:
        """One consistent view."""
        with self.connect() as connection:
            # The pool rolls it back when the connection returns.
            run_on_driver(connection, "BEGIN")
            yield Transaction(connection, self._in_memory)

    @contextmanager
    def write(self, *, quietly: bool = False) -> Iterator[Transaction]:
        """Commits when the block ends, and rolls back when it raises.

        `quietly` skips `after_commit`.
        """
        with self.connect() as connection:
            connection.begin()
            run_on_driver(connection, "BEGIN IMMEDIATE")
            yield Transaction(connection, self._in_memory)
            connection.commit()
        if self.after_commit and not quietly:
            self.after_commit(self)

    def version(self) -> Version:
        """One statement, which needs no transaction around it."""
        with self.connect() as connection:
            return Activity(connection).version()

    @contextmanager
    def connect(self) -> Iterator[Connection]:
        """A connection outside any transaction, for the store's own maintenance."""
        with self._users_changed:
            engine = self._engine
            if self._keys is None or engine is None:
                raise VaultLockedError(tr("The vault is locked."))
            self._users += 1
        try:
            with explained_failures(self.folder.database), engine.connect() as connection:
                yield connection
        finally:
            with self._users_changed:
                self._users -= 1
                self._release_when_unused()

    def close(self) -> None:
        """Refuses new work at once. The files are let go when running work has ended."""
        with self._users_changed:
            self._keys = None
            self._release_when_unused()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _release_when_unused(self) -> None:
        if self._keys is None and self._engine and not self._users:
            self._engine.dispose()
            self._engine = None
            self._in_memory.clear()
            self._held.close()

    def _folder_lock(
        self, *, shared: bool, wait_seconds: float = _WAIT_SECONDS
    ) -> AbstractContextManager[None]:
        return file_lock(
            self.folder.open_lock,
            shared=shared,
            wait_seconds=wait_seconds,
            busy=tr("Another Memlens is using this vault. Close it and try again."),
        )

    def _lay_down(self, passphrase: str) -> str:
        try:
            with explained("create", self.folder.database):
                for subfolder in self.folder.subfolders:
                    subfolder.mkdir(mode=0o700, exist_ok=True)
                self.folder.database.touch(mode=0o600)
                self.folder.ledger.touch(mode=0o600)
                sync_folder(self.folder.path)
            with self.connect() as connection:
                connection.exec_driver_sql("PRAGMA journal_mode = WAL")
            self._migrate()
            return KeyFile(self.folder.keys).create(self.keys, passphrase)
        except BaseException:
            self.close()
            self.folder.database.unlink(missing_ok=True)
            raise

    def _take_hold(self) -> None:
        """Nothing is trusted that was read before the lock, and nothing stays open without it."""
        deadline = time.monotonic() + _WAIT_SECONDS
        while True:
            self._hold_shared()
            self._use(current_keys(self.folder, self.keys))
            if self.keys.next_database is None and not self._is_outdated():
                return
            # While the lock is held, so that whoever does this work first is not asked to leave.
            move_lock_mark(self.folder)
            self._use(self.keys)
            self._held.close()
            try:
                self._held.enter_context(self._folder_lock(shared=False, wait_seconds=0))
            except VaultBusyError:
                if time.monotonic() > deadline:
                    raise
                # Uneven, or two that open it together could keep each other out.
                time.sleep(random.uniform(0.05, 0.3))
                continue
            self._use(settled_keys(self.folder, self.keys))
            if self._is_outdated():
                with self.connect() as connection:
                    back_up_before_upgrade(connection, self.folder, self.clock())
                self._migrate()
                self.was_upgraded = True
            self._use(self.keys)
            self._held.close()

    def _hold_shared(self) -> None:
        try:
            self._held.enter_context(self._folder_lock(shared=True))
        except StorageError:
            # Says so if the vault was destroyed, folder and all.
            current_keys(self.folder, self.keys)
            raise

    def _use(self, keys: Keys) -> None:
        """Also closes every connection."""
        if self._engine:
            self._engine.dispose()
        self._keys, self._engine = keys, open_engine(self.folder.database, keys.database)

    def _is_outdated(self) -> bool:
        if not self.folder.database.is_file():
            raise damaged(self.folder.database, tr("is missing"))
        with self.connect() as connection:
            revision = migrations.stored_revision(connection)
        if revision is None:
            raise damaged(self.folder.database, tr("is empty or is not a vault"))
        if revision > migrations.LATEST_REVISION:
            raise NewerFormatError(
                tr(
                    "This vault was written by a newer Memlens. Update Memlens to open it. Nothing "
                    "was changed."
                )
            )
        return revision < migrations.LATEST_REVISION

    def _migrate(self) -> None:
        with self.write() as transaction:
            migrations.upgrade(transaction.connection)

    def _check_pages(self) -> None:
        if self.folder.database.stat().st_size < _CHECK_WHOLE_FILE_BELOW_BYTES:
            with suppress(DamagedVaultError), self.connect() as connection:
                if passes_quick_check(connection):
                    return
            raise damaged(self.folder.database, advice=f" {SEE_EXPORT}")
