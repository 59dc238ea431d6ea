"""The entry under the Run key, beside the switch that Windows keeps for it."""

from collections import defaultdict
from contextlib import nullcontext
from types import SimpleNamespace

import pytest

from app.agents.availability import login


@pytest.fixture
def keys(monkeypatch):
    """In place of the registry, by the last two parts of a key's path."""
    keys = defaultdict(dict)

    def opened(_, path):
        return nullcontext(keys["/".join(path.split("\\")[-2:])])

    def query(key, name):
        if name not in key:
            raise FileNotFoundError
        return key[name], 0

    registry = SimpleNamespace(
        HKEY_CURRENT_USER=0,
        REG_SZ=1,
        OpenKey=opened,
        CreateKey=opened,
        QueryValueEx=query,
        SetValueEx=lambda key, name, _reserved, _kind, value: key.update({name: value}),
        DeleteValue=dict.pop,
    )
    monkeypatch.setattr(login, "import_module", {"winreg": registry}.get)
    return keys


@pytest.mark.parametrize(("switch", "starts"), [(2, True), (3, False)])
def test_an_entry_that_was_switched_off_counts_as_none_until_it_is_added_again(
    keys, tmp_path, switch, starts
):
    entry = login.login_entry(tmp_path, "win32")
    entry.add()
    [name] = keys["CurrentVersion/Run"]
    keys["StartupApproved/Run"][name] = bytes([switch]) + bytes(11)
    assert entry.exists() is starts
    entry.add()
    assert entry.exists()
