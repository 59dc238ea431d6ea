from contextlib import ExitStack

from store.backups import copy_database
from store.page_caches import limit_caches
from tests.support.vaults import add


def cache_size(connection):
    return connection.exec_driver_sql("PRAGMA cache_size").scalar_one()


def test_a_commit_frees_the_caches_of_idle_connections_only(vault):
    heard = {"idle": [], "busy": []}
    with vault.connect() as busy, ExitStack() as held:
        busy.connection.dbapi_connection.set_trace_callback(heard["busy"].append)
        with vault.write() as tx:
            idle = held.enter_context(vault.connect())
            idle.connection.dbapi_connection.set_trace_callback(heard["idle"].append)
            held.close()
            tx.activity.note_change()

    assert heard == {"idle": ["PRAGMA shrink_memory"], "busy": []}


def test_a_limit_reaches_old_and_new_connections_and_outlasts_a_backup(vault, tmp_path):
    add(vault, "The harbour office opens at eight.")
    with vault.connect() as connection:
        limit_caches(connection, 9000)

    with vault.connect() as one, vault.connect() as other:
        copy_database(one, tmp_path / "copy.db")

        assert cache_size(one) == cache_size(other) == -9000
