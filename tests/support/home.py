"""Keeps a process and its children away from the real home folder, agents and keychain."""

import os

_LEADING_OUT = (
    *("MEMLENS_VAULT", "MEMLENS_PASSPHRASE", "MEMLENS_TOKEN"),
    *("CODEX_HOME", "CLAUDE_CONFIG_DIR", "DBUS_SESSION_BUS_ADDRESS"),
)
_OTHER_PROGRAMS = ("MEM0_", "OPENCLAW_", "BASIC_MEMORY_", "NPM_CONFIG_CACHE")


def move_home(home):
    """Call it before anything imports Qt or asks where the home folder is."""
    for name in ("HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA", "XDG_RUNTIME_DIR"):
        os.environ[name] = str(home)
    for kind in ("CONFIG", "DATA", "CACHE", "STATE"):
        os.environ[f"XDG_{kind}_HOME"] = str(home / kind.lower())
    for name in [*os.environ]:
        if name in _LEADING_OUT or name.upper().startswith(_OTHER_PROGRAMS):
            del os.environ[name]
    os.environ["PYTHON_KEYRING_BACKEND"] = "keyring.backends.fail.Keyring"
