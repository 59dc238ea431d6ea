from pathlib import Path

from app.exchange.looking import places_looked_in
from tests.support.commands import run
from tests.support.computer import home, write  # noqa: F401

GRAPH = '{"type":"entity","name":"Oda","entityType":"person","observations":["Grows leeks"]}\n'


def test_it_needs_no_vault_and_makes_none(tmp_path):
    path = write(Path.home() / ".codex" / "AGENTS.md", "- Write tests first\n")
    (found,) = run(tmp_path / "none", "discover", passphrase=None).json["found"]
    assert found.pop("changed_at")
    assert found == {
        "program": "Codex",
        "title": "Your instructions for all projects",
        "path": str(path),
        "format": "instructions",
        "conversations": False,
        "imported": False,
    }
    assert not (tmp_path / "none").exists()


def test_an_empty_result_says_where_it_looked(tmp_path):
    result = run(tmp_path / "none", "discover", plain=True)
    assert [line.strip() for line in result.out.splitlines()[1:]] == places_looked_in()


def test_the_vault_says_what_was_imported_unless_it_is_left_locked(vault):
    path = write(Path.home() / "Downloads" / "memory.jsonl", GRAPH)
    run(vault, "import", path)
    assert f"imported before)\n  {path}\n" in run(vault, "discover", plain=True).out
    locked = run(vault, "discover", "--without-vault", passphrase=None)
    assert [one["imported"] for one in locked.json["found"]] == [False]
