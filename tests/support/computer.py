"""A home folder and a keychain that belong to one test."""

import keyring.backends.SecretService
import pytest
from keyring.backend import KeyringBackend
from keyring.errors import PasswordDeleteError


class _InMemory:
    priority = 5
    # Keeps keyring from finding these by itself.
    viable = False

    def __init__(self):
        self.entries = {}

    def get_password(self, service, username):
        return self.entries.get((service, username))

    def set_password(self, service, username, password):
        self.entries[service, username] = password

    def delete_password(self, service, username):
        if self.entries.pop((service, username), None) is None:
            raise PasswordDeleteError


class ProtectedKeychain(_InMemory, keyring.backends.SecretService.Keyring):
    """Passes for the desktop's, and never reaches D-Bus."""


class PlainKeychain(_InMemory, KeyringBackend):
    priority = 9


@pytest.fixture
def keychain():
    keyring.set_keyring(ProtectedKeychain())
    return keyring.get_keyring()


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    folder = tmp_path / "home"
    folder.mkdir()
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(folder))
    for name in ("XDG_CONFIG_HOME", "APPDATA", "LOCALAPPDATA"):
        monkeypatch.delenv(name)
    monkeypatch.setenv("PATH", str(folder / "bin"))
    return folder


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path
