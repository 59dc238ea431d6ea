import json
import os
import re
from datetime import UTC, datetime
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.exchange.export import export_vault
from app.exchange.importing import ImportOptions, import_file, load_file
from app.exchange.looking import disk, look_on_this_computer
from app.progress import Progress
from store.errors import CancelledError
from store.ids import new_id
from store.records import Source
from store.vocabulary import SourceFormat
from tests.support.commands import run
from tests.support.computer import home, write  # noqa: F401

GRAPH = '{"type":"entity","name":"Oda","entityType":"person","observations":["Grows leeks"]}\n'
NPX = ".npm/_npx/5e1f/node_modules/@modelcontextprotocol/server-memory/dist"


def put(way, content="- A note\n"):
    return write(
        Path.home() / way, content if isinstance(content, str | bytes) else json.dumps(content)
    )


def look(vault=None):
    found = look_on_this_computer(vault, Progress())
    by_way = {one.path.relative_to(Path.home()).as_posix(): one for one in found}
    assert len(by_way) == len(found)
    return by_way


def titles(vault=None):
    return {way: one.title for way, one in look(vault).items()}


def claude_folder(project):
    return ".claude/projects/" + re.sub("[^A-Za-z0-9]", "-", str(Path.home() / project))


def know_projects(*ways):
    put(".claude.json", {"projects": {str(Path.home() / way): {} for way in ways}})


def server(path, key="mcpServers", **more):
    return {key: {"memory": {"command": "npx", "env": {"MEMORY_FILE_PATH": str(path)}, **more}}}


def test_memory_folders_are_named_after_their_projects():
    know_projects("code/my.site")
    site, other, own = (f"{claude_folder(way)}/memory" for way in ("code/my.site", "old/shop", ""))
    for folder in (site, other, own, ".claude/agent-memory/editor"):
        put(f"{folder}/MEMORY.md")
    put("code/my.site/.claude/agent-memory-local/qa/notes.md")
    put(f"{claude_folder('blank')}/memory/MEMORY.md", "")
    assert titles() == {
        site: "Memory of the project my.site",
        other: "Memory of the project old-shop",
        own: "Memory of work in your home folder",
        ".claude/agent-memory/editor": "Memory of the subagent editor",
        "code/my.site/.claude/agent-memory-local/qa": "Memory of the subagent qa in my.site",
    }
    assert {one.format for one in look().values()} == {SourceFormat.CLAUDE_CODE_MEMORY}


def test_variables_and_settings_move_things(monkeypatch):
    moved = {"CLAUDE_CONFIG_DIR": "c", "CODEX_HOME": "x", "MEM0_DIR": "m", "BASIC_MEMORY_HOME": "b"}
    for name, way in (moved | {"OPENCLAW_STATE_DIR": "o", "npm_config_cache": "n"}).items():
        monkeypatch.setenv(name, str(Path.home() / way))
    put("c/settings.json", {"autoMemoryDirectory": "~/kept"})
    files = ["c/CLAUDE.md", "x/AGENTS.md", "m/history.db", f"n{NPX[4:]}/memory.jsonl"]
    for way in (*files, "kept/a.md", "b/deep/a.md", "o/workspace/MEMORY.md"):
        put(way)
    assert set(look()) == {*files, "kept", "b", "o/workspace"}


def test_instructions_of_the_user_the_organisation_and_known_projects():
    know_projects("site", "")
    for way in (".claude/CLAUDE.md", ".claude/rules/a/b.md", "managed/CLAUDE.md", "site/AGENTS.md"):
        put(way)
    put("site/CLAUDE.local.md")
    put("unknown/CLAUDE.md")
    assert titles() == {
        ".claude/CLAUDE.md": "Your instructions for all projects",
        ".claude/rules": "Your rules for all projects",
        "managed/CLAUDE.md": "Your organisation’s instructions",
        "site/AGENTS.md": "Instructions for the project site",
        "site/CLAUDE.local.md": "Your own instructions for the project site",
    }


@pytest.mark.skipif(os.name == "nt", reason="needs links and pipes")
def test_links_loops_and_pipes():
    know_projects("site")
    site = put("site/AGENTS.md").parent
    (site / "CLAUDE.md").symlink_to("AGENTS.md")
    (site / "CLAUDE.local.md").symlink_to("CLAUDE.local.md")
    (put("basic-memory/a.md").parent / "again").symlink_to(".")
    os.mkfifo(site / ".mcp.json")
    assert set(look()) == {"site/AGENTS.md", "basic-memory"}


def test_the_reference_servers_files():
    know_projects("site")
    put(".cursor/mcp.json", "// mine\n" + json.dumps(server("${userHome}/one.jsonl")))
    put(".codex/config.toml", "[mcp_servers.m.env]\nMEMORY_FILE_PATH = 'relative.jsonl'\n")
    saved = json.dumps(server("${workspaceFolder}/graph.jsonl", "servers")).encode("utf-16")
    put("site/.vscode/mcp.json", saved)
    script = str(Path.home() / "servers/memory/dist/index.js")
    put("site/.mcp.json", {"mcpServers": {"m": {"command": "node", "args": [script]}}})
    expected = {
        "one.jsonl": "Memory that Cursor uses",
        f"{NPX}/relative.jsonl": "Memory that Codex uses",
        f"{NPX}/memory.json": "Memory kept in the npx cache",
        "site/graph.jsonl": "Memory of the project site",
        "servers/memory/dist/memory.jsonl": "Memory of the project site",
    }
    for way in expected:
        put(way, GRAPH)
    assert titles() == expected


def test_openclaw_and_basic_memory():
    put(".openclaw/openclaw.json", "{agents: {defaults: {workspace: '~/claw',},},}")
    projects = {
        "main": str(Path.home() / "notes"),
        "work": {"path": "~/job"},
        "cloud": {"path": ""},
    }
    put(".basic-memory/config.json", {"projects": projects})
    for way in (
        "claw/memory/2026-03-01.md",
        ".openclaw/workspace/MEMORY.md",
        "notes/a.md",
        "job/b.md",
    ):
        put(way)
    put(".openclaw/workspace-new/SOUL.md")
    assert titles() == {
        "claw": "Notes in the workspace claw",
        ".openclaw/workspace": "Notes in the workspace",
        "notes": "Notes of the project main",
        "job": "Notes of the project work",
    }


def test_downloads_are_told_by_name_and_not_searched():
    expected = {
        f"{'a1' * 32}-2026-03-01-10-20-30-{'f' * 32}.zip": SourceFormat.CHATGPT,
        "data-2026-03-01-10-20-30-batch-0000.zip": SourceFormat.CLAUDE_AI,
        "memories-000 (1).zip": SourceFormat.CLAUDE_AI_MEMORY,
        "memories_export_oda.zip": SourceFormat.OPENMEMORY,
        "Tutor.AF": SourceFormat.LETTA,
    }
    for name in (*expected, "data-2026.zip", "zeppelin.json", "old/conversations.json"):
        put(f"Downloads/{name}")
    assert {one.path.name: one.format for one in look().values()} == expected


def test_memories_come_first_and_a_folder_has_the_time_of_its_newest_note():
    memory = f"{claude_folder('site')}/memory"
    times = {f"{memory}/a.md": 1e9, f"{memory}/b.md": 1.2e9, ".mem0/history.db": 1.1e9}
    times |= {f"{claude_folder('site')}/s.jsonl": 1.3e9, ".codex/sessions/2026/r.jsonl.zst": 1.4e9}
    for way, time in times.items():
        os.utime(put(way), (time, time))
    found = look()
    assert [(way, one.conversations) for way, one in found.items()] == [
        *((memory, False), (".mem0/history.db", False)),
        *((".codex/sessions", True), (".claude/projects", True)),
    ]
    assert found[memory].changed_at == datetime.fromtimestamp(1.2e9, UTC)


def test_the_vault_knows_what_was_imported(vault):
    memory = f"{claude_folder('site')}/memory"
    put(f"{claude_folder('site')}/s.jsonl")
    folder = str(put(f"{memory}/a.md").parent)
    graph = put("Downloads/memory.jsonl", GRAPH)
    assert not any(one.imported for one in look(vault).values())
    import_file(vault, load_file(graph), ImportOptions())
    with vault.write() as tx:
        kind = SourceFormat.CLAUDE_CODE_MEMORY
        tx.provenance.add_source(
            Source(id=new_id(), path=folder, format=kind, imported_at=vault.clock())
        )
    imported = {way: one.imported for way, one in look(vault).items()}
    assert imported == {memory: True, "Downloads/memory.jsonl": True, ".claude/projects": False}


def test_the_vault_adds_its_projects_folders(vault):
    site = put("site/CLAUDE.md").parent
    assert run(vault, "folder", "add", site, "--name", "Larch").code == 0
    assert titles() == {}
    assert titles(vault) == {"site/CLAUDE.md": "Instructions for the project Larch"}


def test_what_memlens_wrote_is_left_out(vault):
    export_vault(vault, put("Downloads/memories.json"))
    put(".cursor/mcp.json", server(put("old.jsonl"), command="memlens", args=["mcp"]))
    assert set(look()) == {"Downloads/memories.json"}
    assert look(vault) == {}


def test_only_settings_are_opened(monkeypatch):
    know_projects("site")
    for way in ("site/CLAUDE.md", ".mem0/history.db", "Downloads/a.af", "basic-memory/a.md"):
        put(way)
    opened, open_ = set(), Path.open
    monkeypatch.setattr(
        Path, "open", lambda path, *a, **k: opened.add(path.name) or open_(path, *a, **k)
    )
    assert len(look()) == 4
    assert opened == {".claude.json"}


def test_a_path_on_another_computer_is_no_place_to_look():
    assert [disk.path_from(one, Path.home()) for one in (r"\\box\m", "//box/m")] == [None, None]


def test_a_huge_folder_is_listed_only_in_part(monkeypatch):
    put("basic-memory/a/b/c/d.md")
    assert set(look()) == {"basic-memory"}
    monkeypatch.setattr(disk, "MAX_ENTRIES", 3)
    assert look() == {}


def test_it_can_be_cancelled():
    progress = Progress(lambda *_: progress.cancel())
    with pytest.raises(CancelledError):
        look_on_this_computer(None, progress)


KEYS = ["projects", "mcpServers", "env", "MEMORY_FILE_PATH", "args", "path", "autoMemoryDirectory"]
WORDS = st.sampled_from(
    [*KEYS, "command", "~/a\0b", "~\0", "~/\ud800", "~/" + "x" * 5_000, "${", ""]
)
ODD = st.recursive(
    WORDS | st.none() | st.integers(),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(WORDS, inner, max_size=4),
)
SHAPED = ODD.map(
    lambda odd: {
        "projects": {str(odd): odd},
        "autoMemoryDirectory": odd,
        "mcpServers": {"a": odd, "b": {"args": odd, "env": {"MEMORY_FILE_PATH": odd}}},
    }
)


@settings(max_examples=80)
@given(st.binary(max_size=20) | st.just("[" * 5_000) | (ODD | SHAPED).map(json.dumps))
def test_odd_settings_never_fail_the_look(content):
    for way in (".claude.json", ".claude/settings.json", ".codex/config.toml"):
        put(way, content)
    for way in (".basic-memory/config.json", ".openclaw/openclaw.json"):
        put(way, content)
    put(".mem0/history.db")
    assert set(look()) == {".mem0/history.db"}
