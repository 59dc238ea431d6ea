import plistlib
import sys
from contextlib import nullcontext
from pathlib import Path
from types import SimpleNamespace

import pytest

from app.agents.availability import login
from app.agents.availability.login import login_entry
from app.errors import InvalidInputError

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the paths are POSIX ones")


@pytest.fixture(autouse=True)
def _command(monkeypatch):
    monkeypatch.setattr(login, "own_command_without_console", lambda: ("/opt/my apps/memlens",))


@pytest.mark.parametrize(
    ("folder", "written"),
    [
        ("/v/plain", "/v/plain"),
        ("/v/Søren's 100%", '"/v/Søren\'s 100%%"'),
        ('/v/$a "b" `c`', r'"/v/\\$a \\"b\\" \\`c\\`"'),
        ("/v/a\\b", r'"/v/a\\\\b"'),
    ],
)
def test_a_desktop_entry_quotes_as_the_specification_asks(home, folder, written):
    login_entry(Path(folder), "linux").add()
    (file,) = (home / ".config" / "autostart").glob("*.desktop")
    line = f'Exec="/opt/my apps/memlens" --vault {written} --tray'
    assert line in file.read_text("utf-8").splitlines()


def test_a_launch_agent_holds_the_arguments_as_they_are(home):
    login_entry(Path("/v/<a> & b"), "darwin").add()
    (file,) = (home / "Library" / "LaunchAgents").iterdir()
    agent = plistlib.loads(file.read_bytes())
    assert agent["ProgramArguments"] == ["/opt/my apps/memlens", "--vault", "/v/<a> & b", "--tray"]
    assert (agent["Label"], agent["RunAtLoad"]) == (file.stem, True)


@pytest.mark.parametrize("system", ["linux", "darwin"])
def test_each_vault_has_an_entry_of_its_own(system):
    first, second = (login_entry(Path(name), system) for name in ("/v/1", "/v/2"))
    first.add()
    second.add()
    first.remove()
    first.remove()
    assert (first.exists(), second.exists()) == (False, True)


def test_an_entry_that_the_desktop_switched_off_does_not_count():
    entry = login_entry(Path("/v"), "linux")
    entry.add()
    with Path(entry.place).open("a") as file:
        file.write("Hidden=true\n")
    assert not entry.exists()


def test_a_line_break_cannot_add_a_key(home):
    with pytest.raises(InvalidInputError, match="Rename the folder"):
        login_entry(Path("/v/a\nExec=b"), "linux").add()
    assert list(home.iterdir()) == []


def test_windows_gets_a_value_under_the_run_key(monkeypatch):
    values = {}

    def query(_, name):
        if name not in values:
            raise FileNotFoundError
        return values[name], 1

    registry = SimpleNamespace(
        HKEY_CURRENT_USER=0,
        REG_SZ=1,
        OpenKey=lambda *_: nullcontext(),
        CreateKey=lambda *_: nullcontext(),
        QueryValueEx=query,
        SetValueEx=lambda _key, name, _reserved, _kind, line: values.update({name: line}),
        DeleteValue=lambda _, name: values.pop(name),
    )
    monkeypatch.setattr(login, "import_module", {"winreg": registry}.get)
    entry = login_entry(Path("/v/a b"), "win32")

    entry.add()
    assert entry.exists()
    assert list(values.values()) == ['"/opt/my apps/memlens" --vault "/v/a b" --tray']
    entry.remove()
    assert not entry.exists()
    with pytest.raises(InvalidInputError, match="260 characters"):
        login_entry(Path("/v" * 130), "win32").add()
