"""The manual's shell examples are run, each page's in order, in a home folder of its own."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from app.vocabulary import Kind
from tests.docs.pages import PAGES, of_type, shell_examples
from tests.support.commands import environment, run
from tests.support.model_server import UNCLEAR, echo, serving, talk
from tests.support.vaults import add

# An example with a line that starts this way is not run here, and why.
NOT_RUN = {
    "python3 packaging/run.py": "It installs everything. tests/packaging tests its steps.",
    "python3 packaging/check.py": "It would run this test again.",
    "python3 packaging/bundle.py": "It builds for minutes.",
    "python3 packaging/main_job.py": "It needs an installed app.",
    ".venv/bin/python packaging/": "These write into the checkout, and have tests of their own.",
    "python -m tests.": "Benchmarks, the gallery and the 200 kills take minutes.",
    "sqlcipher ": "It needs version 4 of that shell, which few systems have.",
}
_SHELL_SYNTAX = re.compile(r"[$|<>;&]")
_OUTSIDE_PROGRAMS = ("bash", "jq", "openssl", "xxd")
_MODEL_ADDRESS = "localhost:11434"


def excuses(example):
    return {start for start in NOT_RUN for line in example.splitlines() if line.startswith(start)}


def runnable(page):
    return [example for example in shell_examples(page) if not excuses(example)]


@pytest.fixture
def home(monkeypatch, tmp_path):
    folder = tmp_path / "home"
    (folder / "work" / "cedar").mkdir(parents=True)
    monkeypatch.chdir(folder)
    for name in ("HOME", "USERPROFILE", "APPDATA", "XDG_CONFIG_HOME", "XDG_DATA_HOME"):
        monkeypatch.setenv(name, str(folder))
    return folder


@pytest.fixture
def lived_in(vault):
    """The folder of a vault with the people and projects that the examples name."""
    add(vault, "Cedar launches on 29 November", project="Cedar", kind=Kind.DECISION)
    add(vault, "Mira takes no meetings before ten", "Mira")
    add(vault, "Ida Quillon keeps bees", "Ida Quillon")
    talk(vault, UNCLEAR)
    vault.close()
    yield vault.folder.path
    # Ends a server that a failed example left behind.
    run(vault.folder.path, "lock")


@pytest.fixture
def model_address():
    with serving() as server:
        server.listing, server.answers = {"data": [{"id": "wren"}]}, [echo]
        yield server.address


def run_here(example, folder):
    """A process for each command would take three times as long."""
    for line in example.splitlines():
        words = [os.path.expanduser(word) for word in shlex.split(line, comments=True)]  # noqa: PTH111
        result = run(folder, *words[1:], plain=True)
        assert (line, result.code) == (line, 0), result.out + result.err


def run_in_a_shell(example, folder):
    if missing := [name for name in _OUTSIDE_PROGRAMS if not shutil.which(name)]:
        pytest.skip(f"The rest of this page needs {', '.join(missing)}.")
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    result = subprocess.run(
        ["bash", "-eu", "-o", "pipefail", "-c", example],
        env={**os.environ, **environment(folder), "PATH": path},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        timeout=120,
    )
    assert result.returncode == 0, example + result.stdout + result.stderr


def run_example(example, folder):
    plain = all(line.startswith("memlens ") for line in example.splitlines())
    (run_here if plain and not _SHELL_SYNTAX.search(example) else run_in_a_shell)(example, folder)


@pytest.mark.parametrize("page", [page for page in PAGES if runnable(page)])
def test_a_pages_examples_succeed(page, home, lived_in, model_address):
    examples = runnable(page)
    folder = home / "vault" if examples[0].startswith("memlens init") else lived_in
    for example in examples:
        run_example(example.replace(_MODEL_ADDRESS, model_address), folder)


@pytest.mark.parametrize("example", ["memlens show zzzz\n", "memlens show zzzz | cat\ntrue\n"])
def test_a_failing_example_is_noticed(example, home, lived_in):
    with pytest.raises(AssertionError, match="zzzz"):
        run_example(example, lived_in)


def test_every_excuse_is_still_needed():
    used = {start for page in PAGES for one in shell_examples(page) for start in excuses(one)}
    assert used == NOT_RUN.keys()


def test_no_example_escapes_by_its_fence():
    kinds = {token.info for page in PAGES for token in of_type(page, "fence", "code_block")}
    assert kinds <= {"sh", "json", "text"}
