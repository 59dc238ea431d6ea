"""Backups to forget in, and looking into them afterwards."""

import shutil
from contextlib import contextmanager
from types import SimpleNamespace

from app.beliefs.directory import find_entity
from app.forgetting.erase import forget
from app.forgetting.target import Target
from store.backups import Occasion, opened, take_backup
from store.folder import VaultFolder
from store.ids import new_id
from store.vault import Vault
from tests.support.vaults import decrypted_bytes


def backed_up(vault):
    with vault.connect() as connection:
        return take_backup(connection, vault.folder, Occasion.MANUAL, vault.clock()).path


def saved_elsewhere(vault):
    return backed_up(vault).rename(vault.folder.path.parent / f"{new_id()}.db")


def pages_of(vault, path):
    return decrypted_bytes(SimpleNamespace(folder=SimpleNamespace(database=path), keys=vault.keys))


def sql_in(vault, path, statement, *parameters):
    with opened(path, vault.keys.database) as connection:
        result = connection.exec_driver_sql(statement, parameters)
        return [tuple(row) for row in result] if result.returns_rows else []


def said_in(vault, path):
    return {statement for (statement,) in sql_in(vault, path, "SELECT statement FROM memories")}


def forget_named(vault, name, progress=None):
    return forget(vault, Target(entity_ids=(find_entity(vault, name).id,)), progress)


def counts(checked, place="backups"):
    [found] = [(check.before, check.after) for check in checked.checks if check.place == place]
    return found


@contextmanager
def put_back(vault, path):
    """That database with the vault's ledger, in a folder of its own. Nothing is replayed yet."""
    folder = VaultFolder(vault.folder.path.with_name(new_id()))
    folder.path.mkdir()
    shutil.copy(path, folder.database)
    for file in (vault.folder.ledger, vault.folder.keys):
        shutil.copy(file, folder.path)
    sql_in(vault, folder.database, "PRAGMA journal_mode = WAL")
    with Vault.open(folder, vault.keys, vault.clock) as restored:
        yield restored
