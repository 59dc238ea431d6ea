"""A leftover is planted in each place in turn: the check must fail and name that place."""

import subprocess
import sys

import pytest

from app.beliefs.directory import find_entity
from app.briefs.files import start_writing
from app.forgetting.erase import forget
from app.forgetting.receipts import ReceiptStatus
from app.forgetting.recheck import check_again
from app.forgetting.target import Target
from app.forgetting.verify import PLACE_LABELS
from store.compaction import empty_log
from tests.support.commands import run
from tests.support.old_copies import backed_up, sql_in
from tests.support.vaults import add, at_stage, sql

WORD = "harpsichord"
STATEMENT = f"The marmalade recipe is in the {WORD}"


def in_a_row(vault):
    sql(vault, "UPDATE memories SET reason = ?", STATEMENT)


def in_a_quote(vault):
    sql(vault, "UPDATE evidence SET quote = ?", f"Look in the {WORD.upper()}!")


def in_a_table_that_the_eraser_does_not_know(vault):
    sql(vault, "CREATE TABLE drafts AS SELECT ? AS body", STATEMENT)


def in_a_summary(vault):
    sql(vault, "UPDATE summary_lines SET texts = json_array(?)", STATEMENT)


def in_a_vector(vault):
    sql(vault, "INSERT INTO vectors SELECT id, 1, x'00', ? FROM memories", STATEMENT.encode())


def as_a_deleted_index_term(vault):
    """Without secure-delete, FTS5 only marks it: no query shows it any more."""
    option = "INSERT INTO memory_search (memory_search, rank) VALUES ('secure-delete', ?)"
    sql(vault, option, 0)
    sql(vault, "INSERT INTO memory_search (rowid, statement) VALUES (999, ?)", f"harps {WORD}")
    sql(vault, "DELETE FROM memory_search WHERE rowid = 999")
    sql(vault, option, 1)
    assert sql(vault, "SELECT * FROM memory_search_terms WHERE term = ?", WORD) == []


def as_an_index_page_key(vault):
    sql(vault, "INSERT INTO memory_search_idx VALUES (999, ?, 2)", b"0" + WORD.encode())


def in_the_log(vault):
    sql(vault, "CREATE TABLE passing AS SELECT ? AS body", STATEMENT)
    sql(vault, "DROP TABLE passing")


def in_a_free_page(vault):
    sql(vault, "CREATE TABLE passing (body)")
    sql(vault, "INSERT INTO passing VALUES (?)", f"{'. ' * 9000}{STATEMENT}{' .' * 9000}")
    empty_log(vault)
    with vault.write() as tx:
        for statement in (
            "PRAGMA secure_delete = 0",
            "DROP TABLE passing",
            "PRAGMA secure_delete = 1",
        ):
            tx.connection.exec_driver_sql(statement).close()
    empty_log(vault)


def in_a_copy_of_the_database(vault):
    in_a_row(vault)
    empty_log(vault)
    # In another process, as closing the file here would drop this one's locks on it.
    copy = "import shutil, sys; shutil.copy(*sys.argv[1:])"
    backup = vault.folder.path / "backups" / "monday.db"
    subprocess.run([sys.executable, "-c", copy, vault.folder.database, backup], check=True)
    sql(vault, "UPDATE memories SET reason = NULL")
    empty_log(vault)


def in_a_backup(vault):
    sql_in(vault, backed_up(vault), "UPDATE summary_lines SET texts = json_array(?)", STATEMENT)


def in_a_plain_file(vault):
    (vault.folder.path / "notes.txt").write_text(STATEMENT)


def in_index_md(vault):
    with (vault.folder.path.parent / "INDEX.md").open("a") as file:
        file.write(f"- {STATEMENT}\n")


@pytest.fixture
def plant(request, vault):
    if request.param is in_index_md:
        add(vault, "Reports use metric units", project="Cedar")
        start_writing(vault, find_entity(vault, "Cedar").id, vault.folder.path.parent)
    return request.param


# The last says whether checking again can remove it.
PLANTED = [
    (in_a_row, "memories", False),
    (in_a_quote, "quotes", False),
    (in_a_table_that_the_eraser_does_not_know, "other_tables", False),
    (in_a_summary, "summaries", True),
    (in_a_vector, "vectors", False),
    (as_a_deleted_index_term, "index_terms", True),
    (as_an_index_page_key, "index_page_keys", True),
    (in_the_log, "wal", True),
    (in_a_free_page, "free_pages", True),
    (in_a_copy_of_the_database, "other_files", False),
    (in_a_backup, "backups", True),
    (in_a_plain_file, "other_files", False),
    (in_index_md, "brief_files", True),
]


@pytest.mark.parametrize(("plant", "place", "repairable"), PLANTED, indirect=["plant"])
def test_the_receipt_fails_and_names_the_place(vault, plant, place, repairable):
    add(vault, "Ida plays the oboe", "Ida")
    target = Target((add(vault, STATEMENT, "Ida"),))

    receipt = forget(vault, target, at_stage("Checking", lambda _: plant(vault)))

    assert receipt.status is ReceiptStatus.FAILED
    assert PLACE_LABELS[place] in receipt.reason
    # Whatever is written also passes through the log.
    assert {check.place for check in receipt.checks if check.after} - {"wal", "search"} <= {place}
    assert check_again(vault, receipt.id).receipt.verified is repairable


@pytest.mark.parametrize(("plant", "place"), [one[:2] for one in PLANTED], indirect=["plant"])
def test_the_phrase_check_fails_and_names_the_place(vault, plant, place):
    add(vault, "Ida plays the oboe", "Ida")
    plant(vault)

    result = run(vault, "verify", "--text", WORD)

    assert (result.code, result.json["verified"]) == (1, False)
    assert place in [check["place"] for check in result.json["checks"] if check["after"]]


def test_with_nothing_planted_both_pass(vault):
    add(vault, "Ida plays the oboe", "Ida")
    assert forget(vault, Target((add(vault, STATEMENT, "Ida"),))).verified
    assert run(vault, "verify", "--text", WORD).code == 0
