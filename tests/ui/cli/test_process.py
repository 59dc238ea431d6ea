"""What only a real process shows: its imports, pipes, encodings, signals and terminal."""

import json
import os
import select
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.support.commands import environment, run
from tests.support.vaults import PASSPHRASE, add, statements

ROOT = Path(__file__).parents[3]
MEMLENS = [sys.executable, "-m", "ui.launch"]
STATEMENT = "The zeppelin hangar opens at dawn"

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX terminals and pipes")

# Makes the terminal the process's own, so that Ctrl+C and /dev/tty work as in a shell.
_ON_TERMINAL = """
import os, signal, sys
os.login_tty(0)
signal.signal(signal.SIGINT, signal.SIG_DFL)
os.execv(sys.argv[1], sys.argv[1:])
"""


def process(vault, *args, stdout=subprocess.PIPE, **variables):
    return subprocess.run(
        [*MEMLENS, *args],
        cwd=ROOT,
        env={**os.environ, **environment(vault), **variables},
        stdin=subprocess.DEVNULL,
        stdout=stdout,
        stderr=subprocess.PIPE,
        timeout=120,
    )


class Terminal:
    def __init__(self, child, descriptor):
        self.child, self._descriptor = child, descriptor
        self._seen, self._read_to = b"", 0

    def answer(self, prompt, keys):
        while (at := self._seen.find(prompt.encode(), self._read_to)) < 0:
            assert self._read(), f"ended without “{prompt}”: {self._seen!r}"
        self._read_to = at + len(prompt)
        os.write(self._descriptor, keys.encode())

    def interrupt(self, prompt):
        """Python misses a signal that lands between the prompt and the read, so press again."""
        self.answer(prompt, "\x03")
        while not self._seen[self._read_to :].replace(b"^C", b"").strip():
            if not select.select([self._descriptor], [], [], 20)[0]:
                os.write(self._descriptor, b"\x03")
                return
            if not self._read():
                return

    def finish(self):
        while self._read():
            pass
        return self.child.wait(120), self._seen.decode()

    def _read(self):
        assert select.select([self._descriptor], [], [], 120)[0], self._seen
        try:
            data = os.read(self._descriptor, 4096)
        except OSError:
            data = b""
        self._seen += data
        return data


@contextmanager
def on_terminal(vault, *args, passphrase=PASSPHRASE):
    import termios

    ours, theirs = os.openpty()
    termios.tcsetwinsize(theirs, (24, 100))
    with subprocess.Popen(
        [sys.executable, "-c", _ON_TERMINAL, *MEMLENS, *map(str, args)],
        cwd=ROOT,
        env={**os.environ, **environment(vault, passphrase), "PYTHONUTF8": "1"},
        stdin=theirs,
    ) as child:
        os.close(theirs)
        try:
            yield Terminal(child, ours)
        finally:
            child.kill()
            os.close(ours)


def test_help_loads_no_database_library(tmp_path):
    result = process(tmp_path, "--help", PYTHONPROFILEIMPORTTIME="1")
    assert b"click" in result.stderr
    assert b"sqlalchemy" not in result.stderr


def test_no_command_loads_qt():
    script = """
import sys
from ui.cli.root import memlens
for name in memlens.list_commands(None):
    memlens.get_command(None, name)
print(sorted({"sqlalchemy", "PySide6"} & set(sys.modules)))
"""
    loaded = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True)
    assert loaded.strip() == "['sqlalchemy']"


def test_exit_statuses(vault):
    assert [process(vault, *args).returncode for args in (["list"], ["undo"], ["show"])] == [
        0,
        1,
        2,
    ]


def test_a_terminal_that_is_not_utf_8(vault):
    add(vault, "Zoë says “你好”")
    listed = process(vault, "list", PYTHONIOENCODING="latin-1")
    assert listed.stdout.rstrip().endswith(b'Zo\xeb says "\\u4f60\\u597d"')
    as_json = process(vault, "list", "--json", PYTHONIOENCODING="ascii")
    assert json.loads(as_json.stdout)["memories"][0]["statement"] == "Zoë says “你好”"


@posix_only
def test_a_closed_pipe_ends_quietly(vault):
    add(vault, STATEMENT)
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "wb") as pipe:
        result = process(vault, "list", "--json", stdout=pipe)
    assert (result.returncode, result.stderr) == (1, b"")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_output_to_a_full_disk_is_explained(vault):
    with Path("/dev/full").open("wb") as full:
        result = process(vault, "entity", "list", "--json", stdout=full)
    assert result.returncode == 1
    assert b"could not be written" in result.stderr.splitlines()[-1]


@posix_only
def test_init_asks_twice_and_shows_nothing_typed(tmp_path):
    with on_terminal(tmp_path / "new", "init", passphrase=None) as terminal:
        terminal.answer("Passphrase: ", PASSPHRASE + "\n")
        terminal.answer("confirmation: ", PASSPHRASE + "\n")
        code, shown = terminal.finish()
    assert code == 0
    assert "Recovery key: " in shown
    assert PASSPHRASE not in shown
    assert run(tmp_path / "new", "list").code == 0


@posix_only
def test_ctrl_c_at_the_prompt(vault):
    with on_terminal(vault, "list", "--json", passphrase=None) as terminal:
        terminal.interrupt("Passphrase: ")
        code, shown = terminal.finish()
    assert (code, json.loads(shown.splitlines()[-1])["error"]["code"]) == (1, "cancelled")
    assert "Traceback" not in shown


@posix_only
def test_ctrl_c_during_an_import_changes_nothing(vault, tmp_path):
    path = tmp_path / "many.jsonl"
    path.write_text("".join(f'{{"statement": "Shelf {n} holds jars"}}\n' for n in range(30_000)))
    with on_terminal(vault, "import", path) as terminal:
        terminal.answer("Checking for secrets", "\x03")
        code, shown = terminal.finish()
    assert (code, statements(vault)) == (1, [])
    assert shown.rstrip().endswith("Cancelled. Nothing was changed.")


@posix_only
@pytest.mark.parametrize(("keys", "status", "left"), [("\n", 1, [STATEMENT]), ("y\n", 0, [])])
def test_forget_shows_its_preview_and_asks(vault, keys, status, left):
    with on_terminal(vault, "forget", add(vault, STATEMENT)) as terminal:
        terminal.answer(STATEMENT, "")
        terminal.answer("[y/N]: ", keys)
        assert terminal.finish()[0] == status
    assert statements(vault) == left
