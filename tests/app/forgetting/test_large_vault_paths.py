"""What an erasure does only to save time in a large vault."""

import pytest

from app.forgetting import finishing
from app.forgetting.erase import forget
from app.forgetting.target import Target
from app.progress import Progress
from store.errors import CancelledError
from store.inspection import files
from tests.support.vaults import add, sql

FACT = "Keeps the spare key under the zeppelin"


@pytest.fixture
def readers(monkeypatch):
    started, start = [], files._start_child
    monkeypatch.setattr(files, "_WORTH_STARTING_EARLY_BYTES", 0)
    monkeypatch.setattr(files, "_start_child", lambda *a: started.append(start(*a)) or started[-1])
    return started


def test_a_reader_that_started_early_sees_the_files_as_they_are_later(vault, readers, monkeypatch):
    memory, compact = add(vault, FACT), finishing.compact

    def leaving_a_copy(vault):
        cleared = compact(vault)
        with vault.write() as tx:
            tx.connection.exec_driver_sql("CREATE TABLE stray AS SELECT ? AS said", (FACT,))
        return cleared

    monkeypatch.setattr(finishing, "compact", leaving_a_copy)
    receipt = forget(vault, Target((memory,)))

    assert not receipt.verified
    assert {check.place.value: check.after for check in receipt.checks}["wal"]
    assert ["--early" in one.args for one in readers] == [True, True]


def test_cancelling_leaves_no_reader_and_no_large_cache(vault, readers):
    memory, usual, progress = add(vault, FACT), sql(vault, "PRAGMA cache_size"), Progress()
    progress.cancel()

    with pytest.raises(CancelledError):
        forget(vault, Target((memory,)), progress)

    assert [one.poll() is not None for one in readers] == [True]
    assert sql(vault, "PRAGMA cache_size") == usual
