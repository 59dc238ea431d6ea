import json
import shutil
from datetime import datetime
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.activity import chain
from app.activity.chain import check_chain, in_groups
from app.activity.log import LogFilter, entry_numbers, read_entries
from app.backups.making import back_up
from app.backups.restoring import restore
from app.beliefs.undo import undo
from app.errors import CancelledError, InvalidInputError
from app.forgetting.erase import forget
from app.forgetting.target import Target
from app.progress import Progress
from app.vault import unlock_vault
from app.vocabulary import Action
from store.ids import new_id
from tests.support.vaults import PASSPHRASE, add, pass_time, sql

RELEASED = sorted((Path(__file__).parents[2] / "fixtures").glob("format-*"))
SWAP = "UPDATE activity SET seq = {}"
TAMPERINGS = {
    "actor": (["UPDATE activity SET actor = 'memlens' WHERE seq = 4"], 4),
    "action": (["UPDATE activity SET action = 'retire' WHERE seq = 4"], 4),
    "unknown action": (["UPDATE activity SET action = 'juggle' WHERE seq = 4"], 4),
    "a microsecond": (["UPDATE activity SET at = at + 1 WHERE seq = 1"], 1),
    "time as text": (["UPDATE activity SET at = 'noon' WHERE seq = 4"], 4),
    "time out of range": (["UPDATE activity SET at = 9000000000000000000 WHERE seq = 4"], 4),
    "count": (["UPDATE activity SET count = 'many' WHERE seq = 9"], 9),
    "ids": (["UPDATE activity SET record_ids = '' WHERE seq = 4"], 4),
    "ids as bytes": (["UPDATE activity SET record_ids = x'ff2200' WHERE seq = 4"], 4),
    "hash": (["UPDATE activity SET chain = zeroblob(32) WHERE seq = 9"], 9),
    "hash as text": (["UPDATE activity SET chain = 'none' WHERE seq = 9"], 9),
    "removed": (["DELETE FROM activity WHERE seq = 4"], 4),
    "beginning removed": (["DELETE FROM activity WHERE seq < 3"], 1),
    "removed and renumbered": (
        ["DELETE FROM activity WHERE seq = 8", SWAP.format("8 WHERE seq = 9")],
        8,
    ),
    "reordered": (
        [SWAP.format(f"{new} WHERE seq = {old}") for old, new in ((3, 99), (6, 3), (99, 6))],
        3,
    ),
    "moved before the first": ([SWAP.format("-5 WHERE seq = 9")], 1),
    "repeated": (
        [
            "INSERT INTO activity SELECT 10, at, actor, action, count, record_ids, chain "
            "FROM activity WHERE seq = 9"
        ],
        10,
    ),
}


def log(vault, entries):
    with vault.write() as tx:
        for _ in range(entries):
            tx.activity.log(vault.clock(), "owner", Action.ADD, [new_id()])


@pytest.fixture(autouse=True)
def _small_batches(monkeypatch):
    monkeypatch.setattr(chain, "_BATCH", 3)


def test_an_empty_log_is_intact(vault):
    found = check_chain(vault)
    assert (found.ok, found.entries, found.head) == (True, 0, "")


def test_undoing_and_forgetting_leave_it_intact(vault):
    kept = add(vault, "Keeps a quokka", "Ottoline")
    head = check_chain(vault).head
    add(vault, "Likes rye")
    undo(vault)
    forget(vault, Target(memory_ids=(kept,)))
    found = check_chain(vault, noted_head=head)
    assert (found.ok, found.noted_at) == (True, 1)
    assert [(found.entries, found.head.upper())] == sql(
        vault, "SELECT max(seq), hex(chain) FROM activity"
    )


def test_a_restore_goes_back_to_the_backups_log_and_it_is_intact(vault):
    quokka = add(vault, "Keeps a quokka")
    before, backup = check_chain(vault).head, back_up(vault)
    add(vault, "Likes rye")
    forget(vault, Target(memory_ids=(quokka,)))
    after = check_chain(vault).head
    vault.close()
    restore(vault.folder.path, backup.path, passphrase=PASSPHRASE)
    with unlock_vault(vault.folder.path, PASSPHRASE) as back:
        assert [check_chain(back, noted_head=one).ok for one in (before, after)] == [True, False]
        told = [one.sentence for one in read_entries(back, entry_numbers(back, LogFilter()))]
    gap = "entries made between that backup and this restore are not in this log"
    assert {f"You restored a backup: {gap}", "You added a forgotten memory"} <= set(told)


def test_the_demo_is_intact(demo):
    found = check_chain(demo)
    assert found.ok
    assert found.entries > 400


@pytest.mark.parametrize("fixture", RELEASED, ids=lambda path: path.name)
def test_released_vaults_are_intact_and_can_be_told(fixture, tmp_path):
    then = datetime.fromisoformat(json.loads((fixture / "export.json").read_bytes())["exported_at"])
    folder = shutil.copytree(fixture / "vault", tmp_path / "old")
    with unlock_vault(folder, PASSPHRASE, clock=lambda: then) as vault:
        add(vault, "The chain goes on")
        found = check_chain(vault)
        entries = read_entries(vault, entry_numbers(vault, LogFilter()))
    assert found.ok
    assert found.entries == len(entries) > 1
    assert not [one.sentence for one in entries if "unknown" in one.sentence]


@pytest.mark.parametrize(("statements", "broken_at"), TAMPERINGS.values(), ids=TAMPERINGS)
def test_it_names_the_entry_that_was_tampered_with(vault, statements, broken_at):
    log(vault, 9)
    for statement in statements:
        sql(vault, statement)
    found = check_chain(vault)
    assert (found.ok, found.broken_at) == (False, broken_at)
    assert f"breaks at entry {broken_at}:" in found.sentence
    # The log can still be written and read.
    log(vault, 1)
    assert read_entries(vault, entry_numbers(vault, LogFilter()))
    assert entry_numbers(vault, LogFilter(entity_ids=(new_id(),))).tolist() == []


def test_any_changed_letter_breaks_it_there(vault):
    log(vault, 7)

    @settings(max_examples=30)
    @given(st.integers(1, 7), st.sampled_from(["actor", "action", "record_ids"]), st.data())
    def holds(number, column, data):
        [(old,)] = sql(vault, f"SELECT {column} FROM activity WHERE seq = ?", number)
        at = data.draw(st.integers(0, len(old) - 1))
        update = f"UPDATE activity SET {column} = ? WHERE seq = ?"
        sql(vault, update, old[:at] + data.draw(st.sampled_from("|é X")) + old[at + 1 :], number)
        broken_at = check_chain(vault).broken_at
        sql(vault, update, old, number)
        assert broken_at == number

    holds()


@pytest.mark.parametrize("rewritten", [0, 5])
def test_only_a_noted_head_shows_a_log_cut_short_or_rewritten(vault, rewritten):
    log(vault, 9)
    head = check_chain(vault).head
    sql(vault, "DELETE FROM activity WHERE seq > 6")
    log(vault, rewritten)
    assert check_chain(vault).ok
    found = check_chain(vault, noted_head=head)
    assert (found.ok, found.broken_at, found.noted_at) == (False, None, None)
    assert "cut short or rewritten" in found.sentence


def test_a_noted_head_counts_only_before_a_break(vault):
    log(vault, 3)
    early = check_chain(vault).head
    log(vault, 3)
    late = check_chain(vault).head
    sql(vault, "UPDATE activity SET count = 7 WHERE seq = 5")
    assert [check_chain(vault, noted_head=one).noted_at for one in (early, late)] == [3, None]


def test_a_head_may_be_noted_in_part_or_in_groups(vault):
    log(vault, 2)
    head = check_chain(vault).head
    pass_time(vault, days=-3)
    log(vault, 2)
    for noted in (head[:16], in_groups(head).upper()):
        found = check_chain(vault, noted_head=noted)
        assert (found.ok, found.noted_at) == (True, 2)
    for noted in ("", head[:15], "z" * 64, head + "0"):
        with pytest.raises(InvalidInputError, match="64 characters"):
            check_chain(vault, noted_head=noted)


def test_it_reports_progress_and_can_be_cancelled(vault):
    log(vault, 9)
    seen = []
    progress = Progress(lambda _, *far: (seen.append(far), far[0] and progress.cancel()))
    with pytest.raises(CancelledError):
        check_chain(vault, progress)
    assert seen == [(0, 9), (3, 9)]
