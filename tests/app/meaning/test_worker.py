"""Vectors are made in the background, out of everyone's way."""

import threading
from contextlib import ExitStack

import pytest

from app.forgetting.turns import one_erasure_at_a_time
from app.meaning import worker as worker_module
from app.meaning.loading import unload
from app.meaning.model import Model
from app.meaning.switching import turn_off, turn_on
from app.meaning.worker import Reading, Worker
from app.vault import lock_vault
from tests.support.hosts import eventually
from tests.support.meaning import fail_on, stored_vectors, waiting, with_meaning, working
from tests.support.service import DirectAgent
from tests.support.tiny_models import tiny_model
from tests.support.vaults import add, decrypted_bytes, sql


@pytest.fixture
def rounds(monkeypatch):
    """Call it to let the workers look a few more times."""
    monkeypatch.setattr(worker_module, "_LOOK_SECONDS", 0.02)
    looks, work = [], Worker._work
    monkeypatch.setattr(Worker, "_work", lambda self: looks.append(1) or work(self))

    def wait():
        looks.clear()
        eventually(lambda: len(looks) > 6)

    return wait


def held(vault):
    with vault.read() as tx:
        matrix = tx.held.get("vectors")
    return sum(len(block.seqs) for block in matrix._blocks) if matrix else 0


def test_it_follows_the_vault_and_holds_only_what_is_stored(vault, rounds):
    add(vault, "Keeps bees")
    with working(vault) as worker:
        eventually(lambda: worker.reading == Reading())
        with_meaning(vault)
        add(vault, "Rows a boat")
        eventually(lambda: held(vault) == 2)
        sql(vault, "DELETE FROM meaning_models")
        sql(vault, "DELETE FROM vectors")
        eventually(lambda: held(vault) == 0)


def test_it_waits_for_an_erasure(vault, rounds):
    add(with_meaning(vault), "Keeps bees")
    with ExitStack() as erasure:
        erasure.enter_context(one_erasure_at_a_time(vault, 0))
        with working(vault) as worker:
            rounds()
            assert (worker.reading, stored_vectors(vault)) == (Reading(True, 1, 1), 0)
            erasure.close()
            eventually(lambda: stored_vectors(vault))


def test_a_pause_holds_back_other_workers_too(vault, monkeypatch):
    add(with_meaning(vault), "Keeps bees")
    with working(vault, paused=True) as paused:
        eventually(vault.folder.meaning_lock.exists)
        with working(vault) as other:
            eventually(lambda: other.reading)
        assert stored_vectors(vault) == 0
        paused.pause(False)
        eventually(lambda: stored_vectors(vault))


def test_locking_stops_it_within_a_text(vault, monkeypatch):
    with_meaning(vault)
    add(vault, "Keeps bees"), add(vault, "Rows a boat")
    read, go, vector = [], threading.Event(), Model.vector
    monkeypatch.setattr(Model, "vector", lambda *a: (read.append(1), go.wait(30), vector(*a))[2])
    with working(vault) as worker:
        eventually(lambda: read)
        worker.stop()
        lock_vault(vault)
        go.set()
    assert len(read) == 1


def test_failures_are_tried_ever_less_often_and_hold_nothing_up(vault, rounds, monkeypatch):
    add(with_meaning(vault), "Keeps bees")
    monkeypatch.setattr(worker_module, "_FIRST_RETRY_SECONDS", 1000)
    failing = fail_on(monkeypatch, "bees")
    with working(vault) as worker:
        eventually(lambda: worker.reading and worker.reading.failed)
        add(vault, "Rows a boat")
        eventually(lambda: stored_vectors(vault))
        rounds()
        assert sql(vault, "SELECT failures FROM due_memories") == [(1,)]
        assert [worker._back_off() for _ in range(4)] == [1000, 2000, 3600, 3600]
        failing.clear()
        worker.try_again()
        eventually(lambda: not waiting(vault).due)


def test_a_missing_model_is_reported_until_it_is_back(vault, tmp_path, rounds):
    tiny_model(tmp_path / "model")
    turn_on(vault, tmp_path / "model")
    add(vault, "Likes green tea")
    (tmp_path / "model").rename(tmp_path / "moved")
    unload()
    with working(vault) as worker:
        assert "is missing" in eventually(lambda: worker.reading and worker.reading.trouble)
        (tmp_path / "moved").rename(tmp_path / "model")
        eventually(lambda: stored_vectors(vault) and not worker.reading.trouble)


def test_an_agent_need_not_wait_for_it(vault):
    add(with_meaning(vault), "Prefers brief executive summaries")
    assert DirectAgent(vault).recalled("keep reports short") == [
        "Prefers brief executive summaries"
    ]


def test_turning_it_off_leaves_no_vector_in_the_files(vault):
    add(vault, "Keeps bees")
    [(vector,)] = sql(with_meaning(vault), "SELECT vector FROM vectors")
    assert vector in decrypted_bytes(vault)
    turn_off(vault)
    assert vector not in decrypted_bytes(vault)
