import sys

import pytest

from bootstrap import checking
from bootstrap.console import SetupError
from bootstrap.environment import Environment

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="The tools here are shell scripts")


@pytest.fixture
def tools(tmp_path, monkeypatch):
    """Puts scripts in place of the five checks; each says how it was called."""

    def install(**statuses):
        (tmp_path / ".venv/bin").mkdir(parents=True)
        for name in ("ruff", "mypy", "lint-imports", "pytest"):
            tool = tmp_path / ".venv/bin" / name
            seen = "$QT_QPA_PLATFORM,$DISPLAY,$MEMLENS_VAULT,$(pwd -P)"
            tool.write_text(f'#!/bin/sh\necho "{name} $* [{seen}]"\nexit {statuses.get(name, 0)}\n')
            tool.chmod(0o755)

    monkeypatch.setattr(Environment, "prepare", lambda self, dev: None)
    monkeypatch.setattr(checking, "Environment", lambda: Environment(tmp_path))
    monkeypatch.setattr(checking.qt_support, "provide", lambda *_: None)
    return install


def failures(said):
    return [line.removeprefix("FAILED: ") for line in said.splitlines() if "FAILED" in line]


def test_checks_run_in_the_checkout_away_from_display_and_vault(
    tools, tmp_path, monkeypatch, capfd
):
    tools()
    monkeypatch.setenv("DISPLAY", ":0")
    monkeypatch.setenv("QT_QPA_PLATFORM", "xcb")
    monkeypatch.setenv("MEMLENS_VAULT", "the owner's own")

    assert checking.main(["-k", "inbox"]) == 0

    calls = capfd.readouterr().out.splitlines()
    assert [call.split()[0] for call in calls] == ["ruff", "ruff", "mypy", "lint-imports", "pytest"]
    assert all(call.endswith(f"[offscreen,,,{tmp_path}]") for call in calls)
    assert "format --check" in calls[1]
    assert "-k inbox" in calls[4]


def test_every_failing_step_is_named(tools, tmp_path, capfd):
    tools(ruff=1, pytest=5)
    (tmp_path / ".venv/bin/mypy").unlink()

    assert checking.main([]) == 1
    assert failures(capfd.readouterr().err) == ["ruff check", "ruff format", "mypy", "pytest"]


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux lacks Qt's libraries")
def test_without_qts_libraries_the_linters_run_and_the_check_fails(tools, monkeypatch, capfd):
    def refuse(*_):
        raise SetupError("Run this command")

    tools()
    monkeypatch.setattr(checking.qt_support, "provide", refuse)

    assert checking.main([]) == 1

    calls, said = capfd.readouterr()
    assert "lint-imports" in calls
    assert "Run this command" in failures(said)[0]
    assert failures(said)[1].startswith("pytest")
