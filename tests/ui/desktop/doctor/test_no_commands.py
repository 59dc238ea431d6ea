"""The window's owner never opens a terminal, so no sentence may offer only a command."""

import ast
import re
from pathlib import Path

import pytest

import app
from app.agents.registry import find_agent
from app.errors import MemlensError
from app.vault import require_vault
from ui.desktop.damage import in_window_words

_ROOT = Path(app.__file__).parents[1]
_COMMAND = re.compile("“memlens [a-z]")
_WAY_IN_THE_WINDOW = re.compile(
    "Check for damage|Open Memlens|“Stop…”|in Settings|under (Agents|Backups|Rules)|project again"
)
# Said only by the command named, or of a command that another program's settings hold.
_NEVER_ADVICE = ("check-signature", "passphrase new-master-key", "index-file stop” takes", "hook”")


def _sentences_with_commands():
    for layer in ("app", "store", "ui/desktop"):
        for path in sorted((_ROOT / layer).rglob("*.py")):
            for node in ast.walk(ast.parse(path.read_text("utf-8"))):
                if isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("tr", "trn"):
                    texts = (str(one.value) for one in node.args if isinstance(one, ast.Constant))
                    yield from filter(_COMMAND.search, texts)


def test_a_command_is_dropped_or_stands_beside_the_way_in_the_window():
    found = list(_sentences_with_commands())
    shown = [str(in_window_words(MemlensError(one))) for one in found]
    assert found != shown
    stranded = [
        one
        for one in shown
        if _COMMAND.search(one)
        and not _WAY_IN_THE_WINDOW.search(one)
        and not any(f"“memlens {command}" in one for command in _NEVER_ADVICE)
    ]
    assert stranded == []


def test_the_cause_stays(vault, tmp_path):
    with pytest.raises(MemlensError) as missing:
        require_vault(tmp_path / "none")
    assert str(in_window_words(missing.value)) == f"There is no vault in {tmp_path / 'none'}."
    with pytest.raises(MemlensError) as unknown:
        find_agent(vault, "Scout")
    assert str(in_window_words(unknown.value)) == "There is no agent called “Scout”."
