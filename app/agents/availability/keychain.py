"""The vault's master key in the system's keychain, for the window and `serve` alone."""

import queue
import re
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from app.progress import Progress
from app.translation import tr
from app.vault import OnErased, unlock_with_master_key
from store.errors import MemlensError, WrongPassphraseError
from store.files import explained, write_atomically
from store.ids import new_id
from store.vault import Vault

if TYPE_CHECKING:
    from keyring.backend import KeyringBackend

T = TypeVar("T")

SERVICE = "Memlens"
# D-Bus may never answer. Elsewhere the keychain is always there, if slow to load at login.
FINDING_SECONDS = 5.0 if sys.platform == "linux" else 30.0
# The system may first ask the owner to unlock the keychain.
ANSWERING_SECONDS = 60.0

# Named one by one: a backend's own priority says nothing about whether it encrypts.
_PROTECTED = {
    f"keyring.backends.{name}"
    for name in ("SecretService", "libsecret", "kwallet", "macOS", "Windows")
}


class KeychainError(MemlensError):
    code = "no_keychain"


def keychain_problem() -> str | None:
    """Why no key can be kept on this computer, if so. It can take a few seconds."""
    try:
        _keychain(Progress())
    except KeychainError as error:
        return str(error)
    return None


def is_in_keychain(path: Path) -> bool:
    """Whether the owner chose that. It does not ask the keychain, which might prompt."""
    return _account(path) is not None


def keep_in_keychain(vault: Vault, progress: Progress | None = None) -> None:
    progress = progress or Progress()
    path, secret = vault.folder.path, vault.keys.master.hex()
    keychain = _keychain(progress)
    earlier = _account(path)
    account = earlier or new_id()

    def store() -> bool:
        keychain.set_password(SERVICE, account, secret)
        if _account(path) != account:
            # We stopped waiting, and nothing would ever remove it.
            keychain.delete_password(SERVICE, account)
        return keychain.get_password(SERVICE, account) == secret

    write_atomically(_note(path), account.encode())
    try:
        if not _patiently(store, ANSWERING_SECONDS, progress):
            raise KeychainError(tr("The keychain did not keep the key."))
    except BaseException:
        if not earlier:
            _note(path).unlink(missing_ok=True)
        raise


def unlock_from_keychain(
    path: Path, progress: Progress | None = None, on_erased: OnErased = None
) -> Vault | None:
    """None when the passphrase is needed: no key was kept, or it is out of reach or stale."""
    progress = progress or Progress()
    account = _account(path)
    if account is None:
        return None
    with suppress(KeychainError, WrongPassphraseError):
        keychain = _keychain(progress)
        secret = _patiently(
            lambda: keychain.get_password(SERVICE, account), ANSWERING_SECONDS, progress
        )
        if secret and re.fullmatch("[0-9a-f]{64}", secret):
            return unlock_with_master_key(path, bytes.fromhex(secret), progress, on_erased)
    return None


def remove_from_keychain(path: Path, progress: Progress | None = None) -> None:
    progress = progress or Progress()
    account = _account(path)
    if account is None:
        return

    def remove() -> None:
        if keychain.get_password(SERVICE, account) is not None:
            keychain.delete_password(SERVICE, account)

    try:
        keychain = _keychain(progress)
        _patiently(remove, ANSWERING_SECONDS, progress)
    except KeychainError as error:
        raise KeychainError(
            tr(
                "{error} The vault’s key may still be in the keychain. Try again from your "
                "desktop, or delete “{account}” there yourself, and then the file {note}.",
                error=error,
                account=account,
                note=_note(path),
            )
        ) from None
    with explained("remove", _note(path)):
        _note(path).unlink(missing_ok=True)


def _note(path: Path) -> Path:
    """Names the keychain's entry, and moves with the vault. It holds an id and nothing else."""
    return path.expanduser() / ".keychain"


def _account(path: Path) -> str | None:
    with suppress(OSError, UnicodeError):
        return _note(path).read_text("ascii").strip() or None
    return None


def _keychain(progress: Progress) -> "KeyringBackend":
    keychain = _patiently(_protected_backend, FINDING_SECONDS, progress)
    if keychain is None:
        raise KeychainError(
            tr(
                "No protected keychain can be reached from here, and Memlens never keeps its key "
                "in a plain file."
            )
        )
    return keychain


def _protected_backend() -> "KeyringBackend | None":
    # Not at the top: it is slow to load, and most vaults never need it.
    import keyring
    from keyring.backends.chainer import ChainerBackend

    chosen = keyring.get_keyring()
    # The chainer itself would fall through to whatever comes next, plain text included.
    backends: list[KeyringBackend] = (
        chosen.backends if isinstance(chosen, ChainerBackend) else [chosen]
    )
    for backend in backends:
        if any(kind.__module__ in _PROTECTED for kind in type(backend).__mro__):
            if hasattr(backend, "persist"):
                # Windows would otherwise copy the key to the account's other computers.
                backend.persist = "local machine"
            return backend
    return None


def _patiently(work: Callable[[], T], seconds: float, progress: Progress) -> T:
    """A call over D-Bus cannot be interrupted, so it runs on a thread that can be left behind."""
    answers: queue.SimpleQueue[T | KeychainError] = queue.SimpleQueue()

    def run() -> None:
        try:
            answers.put(work())
        except Exception as error:
            # Each backend has failures of its own, and their messages might quote the key.
            name = type(error).__name__
            answers.put(KeychainError(tr("The keychain is locked or refused ({name}).", name=name)))

    threading.Thread(target=run, name="keychain", daemon=True).start()
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        try:
            answer = answers.get(timeout=0.2)
        except queue.Empty:
            progress.report(tr("Waiting for the keychain"))
            continue
        if isinstance(answer, KeychainError):
            raise answer
        return answer
    raise KeychainError(
        tr("The keychain did not answer within {seconds:g} seconds.", seconds=seconds)
    )
