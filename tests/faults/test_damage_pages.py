"""A flipped byte, and a database that is cut short or gone."""

import os
import random
import shlex
import shutil

import pytest

from app.backups.making import back_up
from app.doctor.derived import check_derived
from app.doctor.examining import examine_open
from app.doctor.findings import Remedy, State
from app.errors import CancelledError, DamagedVaultError
from app.forgetting.erase import forget
from app.forgetting.target import Target
from app.progress import Progress
from store.inspection.soundness import is_derived
from store.vault import Vault, system_clock
from tests.support.commands import run
from tests.support.harm import PAGE, Closed, codes, flip, kill_doctor_at
from tests.support.talks import import_talks, talk
from tests.support.vaults import add, at_stage, import_rows, sql, statements, summary

FLIPS = int(os.environ.get("MEMLENS_TEST_FLIPS", "3"))


@pytest.fixture
def filled(vault, tmp_path):
    rows = [
        {
            "statement": f"Crate {n} holds {'pears and ' * (n % 5 * 20)}quinces",
            "person": f"P{n % 4}",
        }
        for n in range(30)
    ]
    import_rows(vault, tmp_path / "rows.jsonl", rows)
    add(vault, "Ida keeps bees", "Ida")
    import_talks(vault, talk("t", "The harbour froze early.", "> Noted."))
    return vault


def records(vault):
    """Every row that is not derived, but for the log, to which a repair adds."""
    names = sql(vault, "SELECT name FROM sqlite_master WHERE type = 'table'")
    kept = [
        name for (name,) in names if not is_derived(name) and name not in ("activity", "counters")
    ]
    schema = sorted(sql(vault, "SELECT type, name, sql FROM sqlite_master"))
    return schema, {name: sql(vault, f"SELECT * FROM {name}") for name in kept}


def test_every_flipped_byte_is_found_and_is_repaired_or_leads_to_the_backup(filled):
    backup, before = back_up(filled).path, records(filled)
    closed, chance = Closed(filled), random.Random(7)
    database, outcomes = closed.folder.database, []
    whole = database.read_bytes()
    pages = range(len(whole) // PAGE)
    one_of_each = {closed.roots[name] - 1 for name in ("memories", "ix_memories_listing")}
    for page in sorted(one_of_each.union(chance.sample(pages, min(FLIPS, len(pages))))):
        database.write_bytes(whole)
        flip(database, page * PAGE + chance.randrange(PAGE))
        damaged = database.read_bytes()

        report = closed.doctor()

        if report.ok:
            assert codes(report, State.REPAIRED) == ["pages_damaged"]
            with closed.open() as vault:
                assert records(vault) == before
                assert all(check.ok for check in check_derived(vault))
        else:
            assert codes(report) in (["database_damaged"], ["database_unreadable"])
            assert report.findings[0].backup == backup
            assert database.read_bytes() == damaged
        outcomes.append(report.ok)
    print(f"{sum(outcomes)} of {len(outcomes)} repaired")
    assert set(outcomes) == {True, False}


@pytest.mark.parametrize(
    "part",
    ["summary_lines", "memory_search_config", "message_search_content"],
)
def test_a_bad_page_of_what_is_derived_costs_nothing(filled, part):
    closed = Closed(filled)
    closed.flip_in(part)
    with pytest.raises(DamagedVaultError, match="memlens doctor"):
        closed.open()
    damaged = closed.folder.database.read_bytes()

    assert codes(closed.doctor(repair=False)) == ["pages_damaged"]
    assert closed.folder.database.read_bytes() == damaged
    assert closed.doctor().ok

    with closed.open() as vault:
        assert statements(vault, "bees") == ["Ida keeps bees"]
        assert summary(vault, "Ida") == "Ida keeps bees."
        assert sql(vault, "PRAGMA journal_mode") == [("wal",)]
        for index in ("memory_search", "message_search"):
            assert ("secure-delete", 1) in sql(vault, f"SELECT * FROM {index}_config")


def test_forgetting_is_verified_after_a_repair(filled):
    closed = Closed(filled)
    closed.flip_in("memory_search_data")
    assert closed.doctor().ok
    with closed.open() as vault:
        assert forget(vault, Target((add(vault, "Bo hides marzipan"),))).verified


def test_a_cancelled_repair_leaves_the_database_as_it_was(filled):
    closed = Closed(filled)
    closed.flip_in("summary_lines")
    damaged = closed.folder.database.read_bytes()
    with pytest.raises(CancelledError):
        closed.doctor(progress=at_stage("Copying records", Progress.cancel))
    assert closed.folder.database.read_bytes() == damaged
    assert not closed.folder.repaired_database.exists()


@pytest.mark.skipif(os.name != "posix", reason="It kills a forked process.")
def test_a_killed_repair_is_simply_made_again(filled):
    before, closed = records(filled), Closed(filled)
    closed.flip_in("summary_lines")
    kill_doctor_at(closed, "Rebuilding indexes and summaries")
    assert closed.doctor().ok
    assert not closed.folder.repaired_database.exists()
    with closed.open() as vault:
        assert records(vault) == before


def test_one_bad_page_does_not_spoil_what_an_open_vault_does_next(filled):
    closed = Closed(filled)
    closed.flip_in("messages")
    with Vault.open(closed.folder, closed.keys, system_clock, check=False) as vault:
        with pytest.raises(DamagedVaultError):
            sql(vault, "SELECT * FROM messages")
        add(vault, "Bo rows on Sundays")
        assert statements(vault, "rows") == ["Bo rows on Sundays"]


def test_an_open_vault_is_not_replaced_under_its_owner(filled):
    closed = Closed(filled)
    closed.flip_in("summary_lines")
    with Vault.open(closed.folder, closed.keys, system_clock, check=False) as vault:
        assert examine_open(vault).findings[0].remedy is Remedy.REPAIR_CLOSED


HARMS = {
    "database_damaged": lambda closed: closed.flip_in("memories"),
    "database_missing": lambda closed: closed.folder.database.unlink(),
    "database_unreadable": lambda closed: closed.folder.database.write_bytes(b""),
}


@pytest.mark.parametrize("code", HARMS)
def test_the_command_that_it_gives_brings_the_vault_back(vault, code):
    add(vault, "Ida keeps bees", "Ida")
    secret = add(vault, "Bo hides marzipan")
    good = back_up(vault).path
    assert forget(vault, Target((secret,))).verified
    flip(back_up(vault).path, 5 * PAGE)
    closed = Closed(vault)
    HARMS[code](closed)

    result = run(closed.folder.path, "doctor")

    found = {finding["code"]: finding for finding in result.json["findings"]}
    assert (result.code, result.json["ok"]) == (1, False)
    assert found[code]["backup"] == str(good)
    assert found[code]["tables"] == (["memories"] if code == "database_damaged" else [])
    for step in (code, "backup_damaged"):
        done = run(closed.folder.path, *shlex.split(found[step]["command"])[1:])
        assert done.code == 0, done.err
    with closed.unlock() as restored:
        assert statements(restored) == ["Ida keeps bees"]
    assert codes(closed.doctor()) == []


def test_a_database_that_is_cut_short_is_not_called_repaired(filled):
    closed = Closed(filled)
    os.truncate(closed.folder.database, closed.folder.database.stat().st_size // 2)
    [finding, *_] = closed.doctor().findings
    assert (finding.state, finding.remedy, finding.backup) == (State.PROBLEM, Remedy.RESTORE, None)
    assert "saved elsewhere" in finding.fix


def test_a_database_put_back_by_hand_is_erased_from_again(vault, tmp_path):
    secret = add(vault, "Bo hides marzipan")
    closed = Closed(vault)
    older = shutil.copy(closed.folder.database, tmp_path / "older.db")
    with closed.open() as vault:
        forget(vault, Target((secret,)))
    shutil.copy(older, closed.folder.database)

    assert codes(closed.doctor(repair=False)) == ["erasure_missed"]
    assert closed.doctor().ok
    with closed.open() as vault:
        assert statements(vault) == []


def test_what_was_altered_with_the_key_is_found(filled):
    sql(filled, "DELETE FROM summary_lines")
    sql(filled, "UPDATE activity SET count = 99 WHERE seq = 1")
    with filled.connect() as connection:
        connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
        connection.exec_driver_sql("DELETE FROM conversations")

    report = Closed(filled).doctor()

    assert codes(report) == ["broken_links", "activity_chain"]
    assert codes(report, State.REPAIRED) == ["derived"]
