"""The offer to keep memory available after a restart, and the two switches behind it."""

from dataclasses import dataclass
from pathlib import Path

from app.agents.availability.keychain import (
    is_in_keychain,
    keep_in_keychain,
    remove_from_keychain,
)
from app.agents.availability.login import login_entry
from app.progress import Progress
from app.translation import tr
from store.vault import Vault

OFFER = tr("Keep memory available after a restart")
RISK = tr("Any program under your account that can read the keychain could open the vault.")
IF_ACCEPTED = tr(
    "Memlens starts when you log in, and unlocks itself with a key kept in your system’s keychain. "
    "{risk}",
    risk=RISK,
)
IF_DECLINED = tr(
    "After a restart, agents cannot recall anything until you open Memlens and unlock it. What "
    "they propose meanwhile is queued, and reaches your inbox then."
)

_DESCRIPTIONS = {
    (True, True): tr("Memlens starts when you log in, and unlocks itself from the keychain."),
    (True, False): tr("Memlens unlocks itself from the keychain, but you have to start it."),
    (False, True): tr("Memlens starts when you log in, and waits for your passphrase."),
    (False, False): IF_DECLINED,
}


@dataclass(frozen=True, slots=True)
class Availability:
    keychain: bool
    login: bool
    login_entry: str

    @property
    def complete(self) -> bool:
        return self.keychain and self.login

    @property
    def description(self) -> str:
        return _DESCRIPTIONS[self.keychain, self.login]


def availability(path: Path) -> Availability:
    """Quick: it does not ask the keychain."""
    entry = login_entry(path)
    return Availability(is_in_keychain(path), entry.exists(), entry.place)


def keep_available(
    vault: Vault, progress: Progress | None = None, *, keychain: bool = True, login: bool = True
) -> Availability:
    """Switches on the parts that are asked for: all of them, or none."""
    entry = login_entry(vault.folder.path)
    was_there = entry.exists()
    if login:
        entry.add()
    try:
        if keychain:
            keep_in_keychain(vault, progress)
    except BaseException:
        if login and not was_there:
            entry.remove()
        raise
    return availability(vault.folder.path)


def set_availability(
    vault: Vault, progress: Progress | None = None, *, keychain: bool, login: bool
) -> Availability:
    """Switches each part on or off. A key that is in the keychain already stays as it is."""
    path = vault.folder.path
    now = stop_keeping_available(path, progress, keychain=not keychain, login=not login)
    return keep_available(vault, progress, keychain=keychain and not now.keychain, login=login)


def stop_keeping_available(
    path: Path, progress: Progress | None = None, *, keychain: bool = True, login: bool = True
) -> Availability:
    """Needs no passphrase, as it only takes access away."""
    if login:
        login_entry(path).remove()
    if keychain:
        remove_from_keychain(path, progress)
    return availability(path)
