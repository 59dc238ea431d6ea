"""What a replay must leave alone, and what holds when it cannot be made."""

import json
import shutil

import pytest

from app.agents.service import Service
from app.backups.restoring import restore
from app.beliefs.directory import find_entity
from app.beliefs.undo import undo
from app.errors import StorageError, VaultBusyError
from app.forgetting import erase
from app.forgetting.erase import forget
from app.forgetting.receipts import receipts
from app.forgetting.recheck import check_again
from app.forgetting.replay import replay_missed_erasures
from app.forgetting.target import Target
from app.progress import Progress
from app.vault import unlock_vault
from store.job_files import JobFiles
from tests.support.old_copies import backed_up, forget_named, put_back, said_in, saved_elsewhere
from tests.support.service import DirectAgent
from tests.support.vaults import PASSPHRASE, add, at_stage, statements

DOOMED = "The marmalade recipe is in the harpsichord"


def full(*_, **__):
    raise StorageError("No space left on device.")


def test_what_was_typed_in_again_stays_in_the_state_that_a_restore_replaced(vault):
    add(vault, DOOMED, "Zelphine")
    older = saved_elsewhere(vault)
    forget_named(vault, "Zelphine")
    add(vault, DOOMED, "Zelphine")
    newer = backed_up(vault)
    with put_back(vault, older) as restored:
        shutil.copytree(vault.folder.backups, restored.folder.backups)
        assert replay_missed_erasures(restored, Progress()).verified
        assert statements(restored) == []
        assert (restored.folder.backups / newer.name).read_bytes() == newer.read_bytes()
        with put_back(restored, newer) as again:
            assert replay_missed_erasures(again, Progress()) is None
            assert statements(again) == [DOOMED]


def test_after_a_failed_replay_agents_get_nothing_until_one_succeeds(vault, monkeypatch):
    agent, memory = DirectAgent(vault), add(vault, DOOMED)
    older = saved_elsewhere(vault)
    forget(vault, Target((memory,)))
    with put_back(vault, older) as restored:
        folder = restored.folder.path
    with monkeypatch.context() as patched:
        patched.setattr(JobFiles, "save", full)
        restored = unlock_vault(folder, PASSPHRASE)
    with restored:
        agent.service = Service(restored)
        assert statements(restored) == [DOOMED]
        with pytest.raises(VaultBusyError, match="Agents get nothing"):
            agent.recalled("marmalade recipe")
        unlock_vault(folder, PASSPHRASE).close()
        assert agent.recalled("marmalade recipe") == []


def test_an_unfinished_erasure_goes_on_in_the_restored_database(vault):
    memory = add(vault, DOOMED)
    add(vault, "The harpsichord needs tuning")
    older = backed_up(vault)
    undo(vault)
    first = forget(vault, Target((memory,)), at_stage("Cleaning backup 1 of 1", Progress.cancel))
    ruined = older.with_name("20200101T000000Z-manual-bcdf.db")
    ruined.write_bytes(b"ruined")
    vault.close()
    restore(vault.folder.path, older, passphrase=PASSPHRASE)
    with unlock_vault(vault.folder.path, PASSPHRASE) as restored:
        ruined.unlink()
        assert check_again(restored, first.id).receipt.verified
        assert check_again(restored, receipts(restored)[0].id).receipt.verified
        assert set(statements(restored)) == said_in(restored, older)
        assert statements(restored) == ["The harpsichord needs tuning"]


@pytest.mark.parametrize("ledger_written", [False, True])
def test_a_namesake_stays_when_an_erasure_is_resumed(vault, monkeypatch, ledger_written):
    add(vault, "Keeps bees", "Juniper")
    person = find_entity(vault, "Juniper").id
    add(vault, "Reports use metric units", project="Juniper")
    with monkeypatch.context() as patched, pytest.raises(StorageError, match="not erased yet"):
        patched.setattr(erase, "erase_rows" if ledger_written else "lay_tombstones", full)
        forget(vault, Target(entity_ids=(person,)))
    erase.finish_unfinished(vault, Progress())
    assert receipts(vault)[0].verified
    assert statements(vault) == ["Reports use metric units"]


def test_an_entry_without_traces_is_replayed_and_takes_no_mention(vault, monkeypatch):
    monkeypatch.setattr(erase, "traces_of", lambda *_: None)
    add(vault, "Keeps bees", "Zelphine")
    add(vault, "Ask Zelphine about the invoice")
    older = saved_elsewhere(vault)
    forget_named(vault, "Zelphine")
    with put_back(vault, older) as restored:
        assert replay_missed_erasures(restored, Progress()).verified
        assert statements(restored) == ["Ask Zelphine about the invoice"]


def test_the_ledger_holds_no_word_and_no_fingerprint_of_a_name(vault):
    add(vault, "Keeps bees", "Zelphine")
    add(vault, "Bo cycles", quote="Zelphine says that Bo cycles", speaker="Zelphine")
    forget_named(vault, "Zelphine")
    written = json.dumps(vault.ledger.entries("forgotten"))
    assert '"cuts": [{' in written
    assert not any(word in written.lower() for word in ("zelphine", "bees", "cycles"))
    guesses = (f"{before}zelphine" for before in ("", "\n", "together\0", "kept\0", "cut\0"))
    assert not any(vault.ledger.fingerprint(guess) in written for guess in guesses)
