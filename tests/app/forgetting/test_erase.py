"""The erasure itself: interruptions, receipts, and many at once."""

import json
import random
import subprocess
import sys

import pytest

from app.errors import CancelledError, NotFoundError
from app.forgetting.erase import forget
from app.forgetting.receipts import ReceiptStatus, read_saved_receipt, receipts, save_receipt
from app.forgetting.recheck import check_again
from app.forgetting.target import Target
from app.forgetting.verify import find_phrase
from app.progress import Progress
from app.vault import unlock_vault
from tests.support.vaults import (
    PASSPHRASE,
    add,
    at_stage,
    decrypted_bytes,
    import_rows,
    sql,
    statements,
)

DOOMED = "The marmalade recipe is in the harpsichord"


@pytest.fixture
def target(vault):
    add(vault, "The recipe for bread is online", "Ida")
    return Target((add(vault, DOOMED, "Ida"),))


def test_cancelling_before_the_erasure_changes_nothing(vault, target):
    with pytest.raises(CancelledError):
        forget(vault, target, at_stage("Finding it in the tables", Progress.cancel))
    assert DOOMED in statements(vault)
    assert receipts(vault) == []


def test_cancelling_afterwards_leaves_an_honest_receipt(vault, target):
    receipt = forget(vault, target, at_stage("Checking", Progress.cancel))
    assert receipt.status is ReceiptStatus.INCOMPLETE
    found = {check.place for check in find_phrase(vault, "harpsichord").checks if check.after}
    assert found == {"unfinished_erasures"}
    assert check_again(vault, receipt.id).receipt.verified
    assert find_phrase(vault, "harpsichord").verified


CRASH = """
import os, sys
from pathlib import Path
from app.forgetting import erase, erasing_rows, finishing
from app.forgetting.target import Target
from app.vault import unlock_vault
folder, passphrase, memory, step = sys.argv[1:]
module = next(one for one in (erase, erasing_rows, finishing) if hasattr(one, step))
setattr(module, step, lambda *_, **__: os._exit(9))
erase.forget(unlock_vault(Path(folder), passphrase), Target((memory,)))
"""


@pytest.mark.parametrize("step", ["lay_tombstones", "rebuild_summaries", "compact", "_verdict"])
def test_a_crash_is_finished_at_the_next_unlock(vault, target, step):
    vault.close()
    arguments = [vault.folder.path, PASSPHRASE, *target.memory_ids, step]
    assert subprocess.run([sys.executable, "-c", CRASH, *arguments], check=False).returncode == 9
    assert b"harpsichord" not in b"".join(p.read_bytes() for p in vault.folder.erasures.iterdir())
    with unlock_vault(vault.folder.path, PASSPHRASE) as reopened:
        assert [receipt.status for receipt in receipts(reopened)] == [ReceiptStatus.VERIFIED]
        assert b"harpsichord" not in decrypted_bytes(reopened)
        assert statements(reopened) == ["The recipe for bread is online"]
        assert list(vault.folder.erasures.iterdir()) == []


def test_a_memory_stored_meanwhile_is_no_leftover(vault, target):
    later = at_stage("Checking", lambda _: add(vault, "Tunes harpsichords, eats marmalade"))
    assert forget(vault, target, later).verified


def test_a_check_that_cannot_read_the_files_proves_nothing(vault, target, monkeypatch):
    monkeypatch.setattr(sys, "executable", str(vault.folder.path / "missing"))
    receipt = forget(vault, target)
    assert receipt.status is ReceiptStatus.INCOMPLETE
    assert "could not be read" in receipt.reason


def test_a_saved_receipt_is_signed_and_holds_none_of_the_text(vault, target, tmp_path):
    receipt = forget(vault, target)
    for name in ("receipt.json", "receipt.txt"):
        save_receipt(vault, receipt, tmp_path / name)
        assert "marmalade" not in (tmp_path / name).read_text()
    assert "marmalade" not in json.dumps(vault.ledger.entries("forgotten"))
    assert read_saved_receipt(vault, tmp_path / "receipt.json") == receipt
    altered = json.loads((tmp_path / "receipt.json").read_text()) | {"memories": 2}
    (tmp_path / "receipt.json").write_text(json.dumps(altered))
    with pytest.raises(NotFoundError, match="altered"):
        read_saved_receipt(vault, tmp_path / "receipt.json")


def test_a_later_check_passes_after_ordinary_work_and_fails_on_an_orphan(vault, target):
    receipt = forget(vault, target)
    add(vault, "Tunes harpsichords")
    assert check_again(vault, str(receipt.number)).inspection.verified
    sql(vault, "INSERT INTO memory_search (rowid, statement) VALUES (999, 'anything')")
    checks = check_again(vault, receipt.id).inspection.checks
    assert [check.place for check in checks if check.after] == ["index_terms"]


def test_a_later_check_says_when_the_memory_has_come_back(vault, target):
    receipt = forget(vault, target)
    add(vault, DOOMED.upper(), "Ida")
    inspection = check_again(vault, receipt.id).inspection
    assert not inspection.verified
    assert "1 memory came back" in inspection.problem


def test_a_phrase_is_found_across_page_boundaries_and_as_signs(vault):
    filler = " ".join(f"w{number}" for number in range(3000))
    add(vault, f"{filler} :-)")
    places = {
        c.place
        for c in find_phrase(vault, filler[2000:9000].partition(" ")[2].rpartition(" ")[0]).checks
        if c.after
    }
    assert {"memories", "wal"} <= places
    assert find_phrase(vault, ":-)").found
    assert find_phrase(vault, ":-(").verified


def test_part_of_a_word_is_not_the_word_but_is_pointed_out(vault):
    add(vault, "Is planning a trip")
    inspection = find_phrase(vault, "Ann")
    assert inspection.verified
    assert "inside longer words, in 1 record" in inspection.remark
    assert find_phrase(vault, "Bob").remark is None


def test_a_word_that_became_a_page_key_of_the_index_goes_too(vault, tmp_path):
    rows = [{"statement": f"Ticket zq{number:05}"} for number in range(1500)]
    import_rows(vault, tmp_path / "a.jsonl", rows)
    keys = [key[1:].decode() for (key,) in sql(vault, "SELECT term FROM memory_search_idx") if key]
    word = next(key for key in keys if len(key) == len("zq00000") and key.startswith("zq"))
    [(doomed,)] = sql(vault, "SELECT id FROM memories WHERE statement = ?", f"Ticket {word}")
    receipt = forget(vault, Target((doomed,)))
    assert [(c.before, c.after) for c in receipt.checks if c.place == "index_page_keys"] == [(1, 0)]
    assert word.encode() not in decrypted_bytes(vault)


ALPHABETS = (
    "bcdfghlmnprstaeiou",
    "абвгдежзиклмнопрст",
    "林小雨负责用户身份验证京都山川",
    "กขคงจฉชซาแฟนม",
)


@pytest.mark.parametrize("seed", range(3))
def test_many_at_once_leave_nothing_and_raise_no_false_alarm(vault, tmp_path, seed):
    chance = random.Random(seed)

    def word(length):
        return "".join(chance.choices(chance.choice(ALPHABETS), k=length))

    shared = [word(chance.randint(2, 7)) for _ in range(300)]
    marks = [word(14) for _ in range(600)]
    lengths = [chance.choice([3, 8, 20, 600]) if n % 10 == 0 else 8 for n in range(len(marks))]
    rows = [
        {"statement": " ".join([mark, *chance.choices(shared, k=length)]), "source_ref": str(n)}
        for n, (mark, length) in enumerate(zip(marks, lengths, strict=True))
    ]
    import_rows(vault, tmp_path / "a.jsonl", rows)
    ids = {int(ref): id_ for ref, id_ in sql(vault, "SELECT source_ref, memory_id FROM evidence")}
    doomed = set(chance.sample(sorted(ids), 80))
    receipt = forget(vault, Target(tuple(ids[number] for number in doomed)))
    assert receipt.verified, receipt.reason
    pages = decrypted_bytes(vault)
    assert [number for number in doomed if marks[number].encode() in pages] == []
    assert set(statements(vault)) == {r["statement"] for n, r in enumerate(rows) if n not in doomed}
