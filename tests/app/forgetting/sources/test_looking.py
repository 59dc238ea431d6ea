import gzip
import json
import os
import sqlite3
from contextlib import closing

import pytest

from app.exchange.importing import ImportOptions, import_file, load_text
from app.forgetting.erase import forget_and_look, forget_chosen
from app.forgetting.preview import preview
from app.forgetting.receipts import receipt_json, receipts
from app.forgetting.recheck import check_again
from app.forgetting.sources.checks import Obstacle, SourceState
from app.forgetting.sources.looking import look_in_sources, pointing_at
from app.forgetting.sources.spots import SpotKind
from app.forgetting.target import Target
from app.progress import Progress
from tests.support.forgetting import forget_saying, planned, saying
from tests.support.stores import bring, graph_file, mem0_dump, write_files, write_zip
from tests.support.talks import import_talks, talk, write_talks
from tests.support.vaults import add, at_stage

FACT = "Keeps the café’s spare key under the zeppelin"


def state_later(vault, looked):
    """With nothing but what the vault itself has kept."""
    return look_in_sources(vault, receipts(vault)[0]).reports[0].check.state


@pytest.fixture
def table(vault, tmp_path):
    path = tmp_path / "secret-plans.csv"
    path.write_text(f"statement,person\nRows on Sundays,Ida\n{FACT},Ida\n", "utf-8")
    bring(vault, path)
    return path


def test_the_receipt_says_where_it_still_is_but_names_no_file(vault, table):
    assert "looks whether it still" in " ".join(preview(vault, saying(vault, FACT)).beyond_reach)
    before = table.read_bytes()

    looked = forget_saying(vault, FACT)

    [report], [check] = looked.reports, looked.receipt.source_checks
    assert looked.receipt.verified
    assert (check.state, check.found, check.lines) == (SourceState.HOLDS, 1, (3,))
    assert (report.path, report.findings) == (table, ["secret-plans.csv, line 3"])
    assert not report.removable
    assert table.read_bytes() == before
    said = " ".join(looked.receipt.beyond_reach)
    assert "still holds it, in 1 place: line 3" in said
    assert "may still hold" not in said
    signed = json.dumps(vault.ledger.entries("receipt"))
    assert not any(word in signed for word in ("secret-plans", "zeppelin", table.parent.name))


def test_checking_again_reads_the_source_and_renews_the_receipt_only_for_news(vault, table):
    first = forget_saying(vault, FACT).receipt
    assert check_again(vault, "1").receipt == first

    table.write_text("statement,person\nRows on Sundays,Ida\n")
    renewed = check_again(vault, "1").receipt

    assert renewed == receipts(vault)[0]
    assert renewed.source_checks[0].state is SourceState.CLEAR
    assert sum("that you imported" in one for one in renewed.beyond_reach) == 1
    assert renewed.signature != first.signature


@pytest.mark.parametrize(
    ("spoil", "obstacle"),
    [
        (lambda path: None, Obstacle.MISSING),
        (lambda path: path.write_bytes(b"\x89PNG\r\n" + bytes(range(256))), Obstacle.DAMAGED),
        pytest.param(
            lambda path: os.mkfifo(path),
            Obstacle.NOT_A_FILE,
            marks=pytest.mark.skipif(os.name != "posix", reason="Needs a named pipe"),
        ),
    ],
)
def test_a_source_that_cannot_be_read_is_never_called_clear(vault, table, spoil, obstacle):
    table.unlink()
    spoil(table)
    receipt = forget_saying(vault, FACT).receipt
    [check] = receipt.source_checks
    assert receipt.verified
    assert (check.state, check.obstacle) == (SourceState.UNREADABLE, obstacle)


def test_the_source_is_read_with_the_vault_unlocked_and_can_be_cancelled(vault, table):
    def meanwhile(progress):
        add(vault, "Lunch is at noon")
        progress.cancel()

    receipt = forget_saying(vault, FACT, at_stage("Looking in the source", meanwhile)).receipt
    assert receipt.verified
    assert receipt.source_checks[0].obstacle is Obstacle.CANCELLED
    assert check_again(vault, "1").receipt.source_checks[0].state is SourceState.HOLDS


def test_an_erasure_that_nobody_watches_reads_no_source(vault, table):
    target = saying(vault, FACT)
    receipt = forget_chosen(vault, lambda _: target, Progress(), by_retention=True)
    assert receipt.source_checks[0].state is SourceState.NOT_LOOKED
    assert "was not changed, and may still hold it" in " ".join(receipt.beyond_reach)


def test_a_receipt_without_sources_is_signed_as_it_always_was(vault):
    receipt = forget_and_look(vault, Target((add(vault, FACT),))).receipt
    assert "source_checks" not in receipt_json(receipt)


def test_pasted_text_leaves_nowhere_to_look(vault):
    import_file(vault, load_text(f"- {FACT}.\n- Rows on Sundays.\n"), ImportOptions())
    [report] = forget_saying(vault, FACT).reports
    assert (report.check.state, report.path, report.lost) == (SourceState.PASTED, None, False)


def test_once_its_record_is_erased_the_owner_points_to_the_file(vault, table, tmp_path):
    with vault.read() as tx:
        target = Target(source_ids=tuple(tx.provenance.sources()))
    looked = forget_and_look(vault, target)
    assert (looked.reports[0].path, looked.reports[0].check.found) == (table, 2)

    [later] = look_in_sources(vault, looked.receipt).reports
    assert (later.check.obstacle, later.lost) == (Obstacle.PLACE_ERASED, True)

    def pointed(path):
        seen = look_in_sources(vault, looked.receipt, pointing_at(vault, looked.receipt, path))
        assert seen.receipt == looked.receipt
        return seen.reports[0].check

    write_files(tmp_path, {"other.csv": "statement\nSings\n", "m.json": graph_file(Bo=["Sings"])})
    assert pointed(table).lines == (2, 3)
    assert pointed(tmp_path / "other.csv").state is SourceState.CLEAR
    assert pointed(tmp_path / "m.json").obstacle is Obstacle.OTHER_KIND
    assert pointed(vault.folder.database).obstacle is Obstacle.OTHER_KIND


def test_a_databases_free_space_counts_while_the_words_are_at_hand(vault, tmp_path):
    path = tmp_path / "history.db"

    def sql(script):
        with closing(sqlite3.connect(path)) as connection:
            connection.executescript(f"PRAGMA secure_delete = OFF; {script}")

    sql(
        "CREATE TABLE history (id, memory_id, old_memory, new_memory, event, created_at);"
        f"INSERT INTO history VALUES ('1', 'm-1', NULL, '{FACT}', 'ADD', '2026-01-01'),"
        "('2', 'm-2', NULL, 'Rows on Sundays', 'ADD', '2026-01-02');"
    )
    bring(vault, path)
    looked = forget_saying(vault, FACT)
    assert looked.reports[0].findings == ["history.db, row 1, id m-1"]
    assert "delete()" in looked.reports[0].how_to_delete

    def kinds():
        return [
            one.kind
            for one in look_in_sources(vault, looked.receipt, looked.trail).reports[0].spots
        ]

    sql("DELETE FROM history WHERE id = '1'")
    assert kinds() == [SpotKind.BYTES]
    assert state_later(vault, looked) is SourceState.UNLISTED
    sql("VACUUM")
    assert check_again(vault, "1", trail=looked.trail).receipt.source_checks[0].state == "clear"


def test_both_copies_in_a_zip_are_found_also_when_marked_as_deleted(vault, tmp_path):
    def exported(state):
        memory = {"id": "m-1", "content": FACT, "state": state}
        export = {"user": {"user_id": "ida"}, "apps": [], "memories": [memory], "export_meta": {}}
        packed = gzip.compress(json.dumps(memory).encode())
        files = {"memories.json": json.dumps(export), "memories.jsonl.gz": packed}
        return write_zip(tmp_path / "export.zip", files)

    bring(vault, exported("active"))
    exported("deleted")
    [report] = forget_saying(vault, FACT).reports
    assert [(one.member, one.kind) for one in report.spots] == [
        ("memories.json", SpotKind.DELETED),
        ("memories.jsonl.gz", SpotKind.BYTES),
    ]


def test_nothing_in_a_zip_is_changed(vault, tmp_path):
    bring(vault, write_zip(tmp_path / "saved.zip", {"memory.jsonl": graph_file(Ida=[FACT])}))
    looked = forget_saying(vault, FACT)
    assert (looked.reports[0].check.state, looked.reports[0].removable) == ("holds", False)
    assert planned(vault, looked).changes == ()


def test_a_copy_inside_another_record_is_found_through_its_escapes(vault, tmp_path):
    path = write_files(tmp_path, {"m.json": mem0_dump(a=FACT, b="Rows")}) / "m.json"
    bring(vault, path)
    path.write_text(mem0_dump(b=f"Rows.\n{FACT}, she says"))
    assert forget_saying(vault, FACT).reports[0].check.state is SourceState.HOLDS


def test_a_conversation_is_found_in_its_file_then_and_later(vault, tmp_path):
    other = talk("2", "What is the tallest lighthouse on this coast?")
    import_talks(vault, talk("1", f"{FACT} in the hangar."), other)
    with vault.read() as tx:
        held = tx.conversations.from_sources(list(tx.provenance.sources()))
    [doomed] = [one.id for one in held if one.source_ref == "1"]

    looked = forget_and_look(vault, Target(conversation_ids=(doomed,)))

    assert looked.reports[0].findings == ["talks.jsonl, id 1"]
    assert state_later(vault, looked) is SourceState.HOLDS
    write_talks(tmp_path / "talks.jsonl", other)
    assert state_later(vault, looked) is SourceState.UNLISTED
    assert look_in_sources(vault, looked.receipt, looked.trail).reports[0].check.state == "clear"


def test_a_source_over_the_limit_is_not_looked_in(vault, table):
    os.truncate(table, 257 * 2**20)
    [check] = forget_saying(vault, FACT).receipt.source_checks
    assert (check.state, check.obstacle) == (SourceState.NOT_LOOKED, Obstacle.TOO_LARGE)
