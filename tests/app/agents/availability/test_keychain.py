import shutil
import threading

import keyring
import pytest
from keyring.backends import fail, null
from keyring.backends.chainer import ChainerBackend

from app.agents.availability import keychain as module
from app.agents.availability.keychain import (
    KeychainError,
    is_in_keychain,
    keep_in_keychain,
    keychain_problem,
    remove_from_keychain,
    unlock_from_keychain,
)
from app.agents.availability.restart import availability, keep_available, stop_keeping_available
from app.errors import CancelledError
from app.progress import Progress
from app.vault import change_passphrase
from tests.support.computer import PlainKeychain, ProtectedKeychain
from tests.support.vaults import PASSPHRASE


@pytest.fixture
def stuck():
    """A call that does not return until the test has ended."""
    released = threading.Event()
    yield lambda *_: released.wait()
    released.set()


def test_the_kept_key_opens_the_vault_after_a_move_and_a_new_passphrase(vault, keychain, tmp_path):
    keep_in_keychain(vault)
    keep_in_keychain(vault)
    keys = vault.keys
    vault.close()
    moved = shutil.move(vault.folder.path, tmp_path / "moved")
    change_passphrase(moved, PASSPHRASE, "another long passphrase")

    with unlock_from_keychain(moved) as opened:
        assert opened.keys == keys
    assert list(keychain.entries.values()) == [keys.master.hex()]

    remove_from_keychain(moved)
    assert (keychain.entries, is_in_keychain(moved)) == ({}, False)
    assert unlock_from_keychain(moved) is None


def test_each_vault_has_its_own_entry(open_new_vault, keychain):
    first, second = open_new_vault(), open_new_vault()
    keep_in_keychain(first)
    keep_in_keychain(second)
    remove_from_keychain(first.folder.path)
    assert len(keychain.entries) == 1
    unlock_from_keychain(second.folder.path).close()


@pytest.mark.parametrize("secret", ["ab" * 32, "ab", "not a key", None])
def test_a_stale_entry_means_asking_for_the_passphrase(vault, keychain, secret):
    keep_in_keychain(vault)
    keychain.entries.update(dict.fromkeys(keychain.entries, secret))
    assert unlock_from_keychain(vault.folder.path) is None
    remove_from_keychain(vault.folder.path)
    assert not is_in_keychain(vault.folder.path)


def test_the_keychain_is_not_asked_unless_the_owner_chose_it(vault, keychain):
    asked = []
    keychain.get_password = lambda *names: asked.append(names)
    assert (unlock_from_keychain(vault.folder.path), asked) == (None, [])


@pytest.mark.parametrize("backend", [PlainKeychain, null.Keyring, fail.Keyring])
def test_no_key_goes_where_it_is_not_protected(vault, backend):
    keyring.set_keyring(chosen := backend())
    assert "never keeps its key in a plain file" in keychain_problem()
    with pytest.raises(KeychainError):
        keep_available(vault)
    state = availability(vault.folder.path)
    assert (state.keychain, state.login, getattr(chosen, "entries", {})) == (False, False, {})


def test_in_a_chain_only_the_protected_one_is_used(vault):
    plain, protected = PlainKeychain(), ProtectedKeychain()

    class Chain(ChainerBackend):
        viable = False
        backends = (plain, protected)

    keyring.set_keyring(Chain())
    keep_in_keychain(vault)
    assert (len(plain.entries), len(protected.entries)) == (0, 1)


def test_a_refusal_does_not_quote_the_key(vault, keychain):
    def refuse(*arguments):
        raise RuntimeError(arguments)

    keychain.set_password = refuse
    with pytest.raises(KeychainError, match="locked or refused") as raised:
        keep_in_keychain(vault)
    assert vault.keys.master.hex() not in str(raised.value)
    assert not is_in_keychain(vault.folder.path)


def test_a_keychain_that_never_answers_is_given_up(vault, keychain, stuck, monkeypatch):
    keep_in_keychain(vault)
    keychain.get_password = stuck
    cancelled = Progress()
    cancelled.cancel()
    with pytest.raises(CancelledError):
        unlock_from_keychain(vault.folder.path, cancelled)

    monkeypatch.setattr(module, "ANSWERING_SECONDS", 0.05)
    assert unlock_from_keychain(vault.folder.path) is None
    with pytest.raises(KeychainError, match="may still be in the keychain"):
        remove_from_keychain(vault.folder.path)
    assert is_in_keychain(vault.folder.path)


def test_looking_for_a_keychain_is_given_up_too(stuck, monkeypatch):
    monkeypatch.setattr(keyring, "get_keyring", stuck)
    monkeypatch.setattr(module, "FINDING_SECONDS", 0.05)
    assert "did not answer" in keychain_problem()


def test_staying_available_is_switched_on_and_off_whole(vault, keychain):
    assert keep_available(vault).complete
    state = stop_keeping_available(vault.folder.path)
    assert (state.keychain, state.login, keychain.entries) == (False, False, {})
    assert "queued" in state.description
