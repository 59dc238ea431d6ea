import json

import pytest

from app.agents.registry import AgentState, list_agents
from app.beliefs.directory import directory, find_entity
from app.errors import InvalidInputError, NewerFormatError
from app.exchange.export import export_vault
from app.exchange.importing import ImportOptions, import_file, load_file
from app.forgetting.erase import forget
from app.forgetting.target import Target
from tests.support.vaults import add, decrypted_bytes, sql, statements


def import_export(vault, path, **options):
    return import_file(vault, load_file(path), ImportOptions(**options))


def table(vault, name):
    columns = [row[1] for row in sql(vault, f"PRAGMA table_info({name})") if row[1] != "seq"]
    return sorted(sql(vault, f"SELECT {', '.join(columns)} FROM {name}"), key=repr)


def test_an_export_imports_back_without_loss(demo, vault, tmp_path):
    original, copy = demo, vault
    add(original, "Line one\u2028two\r\nthree 林 =1+1", "Zoë")
    count = export_vault(original, tmp_path / "all.json")
    report = import_export(copy, tmp_path / "all.json")
    assert (report.memories, report.skipped) == (count, 0)
    # Quotes are exported, but not the conversations that they stand in.
    sql(original, "UPDATE evidence SET message_id = NULL")
    for name in (
        *("memories", "memory_revisions", "evidence", "entities", "entity_revisions"),
        *("sources", "milestones", "summary_lines"),
    ):
        assert table(original, name), name
        assert table(copy, name) == table(original, name), name
    # By name only: a file must not hand out access.
    assert [(one.id, one.name, one.state, one.access.in_words()) for one in list_agents(copy)] == [
        (one.id, one.name, AgentState.NOT_CONNECTED, "nothing") for one in list_agents(original)
    ]
    assert import_export(copy, tmp_path / "all.json").memories == 0


def test_an_export_joins_people_whom_the_vault_already_knows(open_new_vault, tmp_path):
    original, other = open_new_vault(), open_new_vault()
    for vault in (original, other):
        add(vault, "Keeps bees", "Ida")
    add(original, "Plays the oboe", "Ida")
    export_vault(original, tmp_path / "all.json")
    assert import_export(other, tmp_path / "all.json").duplicates == 1
    assert [(one.name, one.current) for one in directory(other).entities] == [("Ida", 2)]


def test_an_old_export_brings_back_nobody_who_was_forgotten(vault, tmp_path):
    add(vault, "Keeps bees", "Isolde")
    locker = add(vault, "The locker is by the gymnasium")
    export_vault(vault, tmp_path / "all.json")
    forget(vault, Target((locker,), (find_entity(vault, "Isolde").id,)))
    assert import_export(vault, tmp_path / "all.json").forgotten == 2
    pages = decrypted_bytes(vault)
    assert b"isolde" not in pages
    assert b"gymnasium" not in pages


@pytest.mark.parametrize(
    "damage",
    [
        {"status": "odd"},
        {"statement": 7},
        {"statement": "a\x00b"},
        {"id": "Robert"},
        {"revision": 9},
        {"created_at": "2026-01-01"},
        {"subject_id": "bbbbbbbbbbbbbbbb"},
        {"evidence": "none"},
        {"exceptions": ["loose"]},
    ],
    ids=str,
)
def test_a_damaged_record_is_reported_by_line(open_new_vault, tmp_path, damage):
    original, copy, path = open_new_vault(), open_new_vault(), tmp_path / "all.json"
    add(original, "Keeps bees", "Ida")
    add(original, "Plays the oboe", "Ida")
    export_vault(original, path)
    lines = path.read_text().split("\n")
    [number] = [number for number, line in enumerate(lines) if "oboe" in line]
    lines[number] = json.dumps(json.loads(lines[number]) | damage)
    path.write_text("\n".join(lines))
    assert [problem.line for problem in import_export(copy, path).problems] == [number + 1]
    assert statements(copy) == ["Keeps bees"]


def test_a_newer_export_is_refused(tmp_path):
    (tmp_path / "all.json").write_text('{"format": "memlens-export", "version": 2}')
    with pytest.raises(NewerFormatError):
        load_file(tmp_path / "all.json")


def test_an_export_cannot_overwrite_the_vault(vault):
    with pytest.raises(InvalidInputError, match="outside the vault"):
        export_vault(vault, vault.folder.keys)


def test_an_attribute_gives_a_secret_away_in_an_export_too(open_new_vault, tmp_path):
    original, copy, path = open_new_vault(), open_new_vault(), tmp_path / "all.json"
    add(original, "The wifi has one", attribute="colour", value="tr0ub4dor&3x")
    export_vault(original, path)
    path.write_text(path.read_text().replace('"colour"', '"password"'))
    assert import_export(copy, path).masked == 1
    assert b"tr0ub4dor" not in decrypted_bytes(copy)
