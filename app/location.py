"""Where the vault lies unless the owner says otherwise. Clients import this, so it stays light."""

from pathlib import Path

from platformdirs import user_data_path


def default_folder() -> Path:
    return user_data_path("memlens", appauthor=False) / "vault"
