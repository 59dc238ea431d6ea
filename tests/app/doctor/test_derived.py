import shutil
from pathlib import Path

import pytest

from app.doctor.derived import (
    MEMORY_INDEX,
    MESSAGE_INDEX,
    NAMES,
    SUMMARIES,
    VECTORS,
    check_derived,
    rebuild_derived,
)
from app.errors import CancelledError, VaultBusyError
from app.progress import Progress
from app.vault import unlock_vault
from tests.store.test_released_formats import PASSPHRASE as FIXTURES_PASSPHRASE
from tests.support.talks import import_talks, talk
from tests.support.vaults import add, at_stage, decrypted_bytes, sql, statements, summary

FIXTURES = sorted(Path(__file__).parents[2].glob("fixtures/format-*/vault"))


@pytest.fixture
def filled(vault):
    add(vault, "Ida keeps bees on the roof", "Ida")
    add(vault, "Bo rows on Sundays", "Bo")
    import_talks(vault, talk("t", "The harbour froze early.", "> Noted."))
    return vault


def wrong(vault):
    return {one.label: (one.stray, one.missing) for one in check_derived(vault) if not one.ok}


def test_nothing_is_wrong_after_a_year_of_use(demo):
    checks = {one.label: one for one in check_derived(demo)}

    assert all(one.ok for one in checks.values())
    assert [(checks[MEMORY_INDEX].checked,)] == sql(demo, "SELECT count(*) FROM memories")
    assert [(checks[MESSAGE_INDEX].checked,)] == sql(demo, "SELECT count(*) FROM messages")
    assert [(checks[SUMMARIES].checked,)] == sql(demo, "SELECT count(*) FROM summary_lines")


@pytest.mark.parametrize("fixture", FIXTURES, ids=lambda path: path.parent.name)
def test_a_vault_of_an_earlier_format_raises_no_alarm(fixture, tmp_path):
    with unlock_vault(shutil.copytree(fixture, tmp_path / "v"), FIXTURES_PASSPHRASE) as vault:
        assert wrong(vault) == {}


ANY_MEMORY = "(SELECT min(id) FROM memories)"
HARMS = [
    ("INSERT INTO memory_search (rowid, statement) VALUES (99, 'zorblax')", MEMORY_INDEX, (1, 0)),
    ("UPDATE memory_search SET statement = 'zorblax' WHERE rowid = 1", MEMORY_INDEX, (1, 0)),
    ("UPDATE memory_search SET context = 'zorblax' WHERE rowid = 1", MEMORY_INDEX, (1, 0)),
    ("DELETE FROM memory_search WHERE rowid = 1", MEMORY_INDEX, (0, 1)),
    ("DELETE FROM memory_search_idx; DELETE FROM memory_search_docsize", MEMORY_INDEX, (1, 0)),
    ("INSERT INTO message_search (rowid, ordinary) VALUES (99, 'zorblax')", MESSAGE_INDEX, (1, 0)),
    ("UPDATE message_search SET sensitive = 'zorblax'", MESSAGE_INDEX, (2, 0)),
    ("DELETE FROM message_search", MESSAGE_INDEX, (0, 2)),
    (f"INSERT INTO vectors VALUES ({ANY_MEMORY}, 7, x'00', 'zorblax')", VECTORS, (1, 0)),
    ("UPDATE summary_lines SET texts = json_array('zorblax')", SUMMARIES, (2, 0)),
    ("DELETE FROM summary_lines", SUMMARIES, (0, 2)),
    ("UPDATE entity_names SET name_key = 'zorblax' WHERE name_key = 'ida'", NAMES, (1, 1)),
]


@pytest.mark.parametrize(("harm", "label", "counts"), HARMS)
def test_it_is_found_and_rebuilt_and_no_old_page_stays(filled, harm, label, counts):
    for statement in harm.split(";"):
        sql(filled, statement)
    assert wrong(filled) == {label: counts}

    rebuild_derived(filled)

    assert wrong(filled) == {}
    assert b"zorblax" not in decrypted_bytes(filled)
    assert statements(filled, "bees") == ["Ida keeps bees on the roof"]
    assert summary(filled, "Ida") == "Ida keeps bees on the roof."


def test_postings_without_an_entry_are_found(filled):
    sql(filled, "INSERT INTO memory_search (rowid, statement) VALUES (99, 'zorblax')")
    sql(filled, "DELETE FROM memory_search_content WHERE id = 99")
    assert wrong(filled) == {MEMORY_INDEX: (1, 0)}
    rebuild_derived(filled)
    assert b"zorblax" not in decrypted_bytes(filled)


def test_a_summary_may_not_quote_a_sensitive_memory(filled):
    sql(filled, "UPDATE memories SET sensitive = 1")
    assert wrong(filled) == {SUMMARIES: (2, 0)}


def test_a_kept_secret_stays_hidden_where_it_is_repeated(vault):
    lines = ("The wifi password is tr0ub4dor9x", "I typed tr0ub4dor9x twice.")
    import_talks(vault, talk("t", *lines), keep_sensitive=True)
    before = sql(vault, "SELECT * FROM message_search")
    assert ["tr0ub4dor9x" in text for row in before for text in row] == [False, True] * 2
    assert wrong(vault) == {}

    sql(vault, "DELETE FROM message_search")
    rebuild_derived(vault)

    assert sql(vault, "SELECT * FROM message_search") == before


def test_cancelling_changes_nothing(filled):
    sql(filled, "DELETE FROM summary_lines")
    with pytest.raises(CancelledError):
        rebuild_derived(filled, at_stage("Rebuilding indexes and summaries", Progress.cancel))
    assert wrong(filled) == {SUMMARIES: (0, 2)}


def test_it_says_so_when_a_reader_keeps_old_pages(filled):
    with filled.read() as tx:
        tx.memories.all_ids()
        with pytest.raises(VaultBusyError, match="old pages are still in its log"):
            rebuild_derived(filled)
