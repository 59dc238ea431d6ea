import gzip
import json
import random

import pytest

from app.beliefs.undo import undo
from app.errors import CancelledError, InvalidInputError
from app.exchange.export import export_vault
from app.exchange.importing import (
    ImportOptions,
    import_file,
    load_file,
    load_files,
    load_text,
    preview_import,
)
from app.exchange.readers.candidates import candidate_paths
from app.exchange.readers.conversations import limits
from app.exchange.sources import list_sources
from app.progress import Progress
from app.vocabulary import SourceFormat
from tests.support.stores import (
    bring,
    graph_file,
    mem0_dump,
    memory_folder,
    note,
    write_files,
    write_zip,
)
from tests.support.transcripts import claude_line, lines
from tests.support.vaults import add, at_stage, sql, statements

SESSION = lines(claude_line("u1", "user", "Morning! Where were we?"))
CLAUDE_MEMORIES = json.dumps({"conversations_memory": "- Keeps bees\n- Rows at dawn"})
OPENMEMORY = [
    {"id": "m1", "content": "Keeps bees", "state": "active"},
    {"id": "m2", "content": "Collects thimbles", "state": "deleted"},
]
OPENMEMORY_FILES = {
    "memories.json": json.dumps({"export_meta": {"version": "1"}, "memories": OPENMEMORY}),
    "memories.jsonl.gz": gzip.compress("\n".join(map(json.dumps, OPENMEMORY)).encode()),
}


def said(file):
    return sorted(item.proposal.statement for one in file.readings for item in one.items)


@pytest.fixture
def claude_home(tmp_path):
    home = tmp_path / ".claude"
    memory_folder(home / "projects/-srv-cedar/memory", tea="Drinks rooibos every morning.")
    memory_folder(home / "projects/-srv-birch/memory", bike="Cycles to work all year.")
    others = {
        "CLAUDE.md": "- Answer in English.\n",
        "projects/-srv-cedar/s.jsonl": SESSION,
        "plans/plan.md": "- A step of some plan\n",
        "plugins/cache/tool/CLAUDE.md": "- A plug-in's own rule\n",
        "settings.json": '{"state": "on", "statement": "not a memory"}',
    }
    return write_files(home, others)


def test_a_folder_gives_each_store_and_its_conversations_as_one_undoable_import(vault, claude_home):
    file = load_file(claude_home)
    preview = preview_import(vault, file, ImportOptions())
    assert list_sources(vault) == []

    report = import_file(vault, file, ImportOptions())

    assert sorted(statements(vault)) == [
        *("Answer in English.", "Cycles to work all year.", "Drinks rooibos every morning.")
    ]
    assert (report.memories, report.messages) == (preview.memories, preview.messages) == (3, 1)
    assert (len(report.source_ids), len(list_sources(vault))) == (3, 4)
    undo(vault)
    for table in ("memories", "messages", "sources", "entities", "source_items"):
        assert sql(vault, f"SELECT * FROM {table}") == [], table


@pytest.mark.parametrize(
    ("options", "expected"),
    [({"with_memories": False}, (0, 1)), ({"with_conversations": False}, (3, 0))],
)
def test_either_half_can_be_left_out(vault, claude_home, options, expected):
    report = bring(vault, claude_home, **options)

    assert (report.memories, report.messages) == expected


def test_cancelling_among_the_conversations_takes_back_the_memories(vault, claude_home):
    progress = at_stage("Reading conversations", lambda progress: progress.cancel())

    with pytest.raises(CancelledError):
        import_file(vault, load_file(claude_home), ImportOptions(), progress)

    assert statements(vault) == []


@pytest.mark.parametrize("pack", [write_zip, write_files])
def test_openmemory_is_read_once_although_it_is_there_twice(tmp_path, pack):
    file = load_file(pack(tmp_path / "export.zip", OPENMEMORY_FILES))

    assert said(file) == ["Collects thimbles", "Keeps bees"]
    assert [one.format for one in file.readings] == [SourceFormat.OPENMEMORY]


def test_the_index_of_a_memory_folder_stands_for_the_folder(tmp_path):
    folder = memory_folder(tmp_path / "memory", tea="Drinks rooibos every morning.")

    file = load_file(folder / "MEMORY.md")

    assert (said(file), file.reading.path) == (["Drinks rooibos every morning."], folder)


def test_a_vault_is_never_opened_as_a_file(vault):
    with pytest.raises(InvalidInputError, match="encrypted Memlens vault"):
        load_file(vault.folder.database)
    assert vault.folder.database not in candidate_paths(vault.folder.path, Progress())


def test_a_gzip_file_is_read(tmp_path):
    write_files(tmp_path, OPENMEMORY_FILES)

    assert len(said(load_file(tmp_path / "memories.jsonl.gz"))) == 2


def test_a_claude_export_without_conversations_still_gives_its_memories(tmp_path):
    files = {
        "conversations.json": "[]",
        "users.json": "[]",
        "memories.json": f"[{CLAUDE_MEMORIES}]",
    }

    assert said(load_file(write_zip(tmp_path / "data.zip", files))) == [
        "Keeps bees",
        "Rows at dawn",
    ]


@pytest.mark.parametrize("split", [False, True])
def test_a_claude_project_gets_its_name_from_the_rest_of_the_export(vault, tmp_path, split):
    memories = {"memories.json": json.dumps({"project_memories": {"p-1": "Uses metric units."}})}
    projects = {"projects/p-1.json": json.dumps({"uuid": "p-1", "name": "Cedar"})}
    (export := tmp_path / "in").mkdir()
    if split:
        write_zip(export / "memories-000.zip", memories)
        write_zip(export / "projects-000.zip", projects)
    else:
        export = write_zip(export / "data.zip", memories | projects)

    assert bring(vault, export).notes == ()
    assert statements(vault, "project:Cedar") == ["Uses metric units."]


def test_a_folder_of_downloaded_parts_is_one_import(tmp_path):
    write_zip(tmp_path / "memories-000.zip", {"memories/1.json": CLAUDE_MEMORIES})
    write_zip(tmp_path / "holiday.zip", {"packing.md": "- Socks\n"})

    [reading] = load_file(tmp_path).readings

    assert reading.path == tmp_path / "memories-000.zip"


def test_notes_beside_conversations_are_not_taken_for_memories(tmp_path):
    folder = write_files(tmp_path, {"s.jsonl": SESSION, "essay.md": "Some essay of mine.\n"})

    assert load_file(folder).readings == ()


def test_a_zip_of_a_plain_file_or_of_our_export_is_read(vault, open_new_vault, tmp_path):
    add(vault, "Keeps bees")
    export_vault(vault, tmp_path / "all.json")
    ours = write_zip(tmp_path / "a.zip", {"all.json": (tmp_path / "all.json").read_bytes()})
    other = open_new_vault()

    bring(other, ours)
    bring(other, write_zip(tmp_path / "b.zip", {"m.csv": "Statement;Person\nRows;Bo\n"}))

    assert sorted(statements(other)) == ["Keeps bees", "Rows"]


def test_no_path_in_a_zip_is_written_to(vault, tmp_path):
    place = tmp_path / "deep" / "down"
    place.mkdir(parents=True)
    names = ("../../out.json", f"{tmp_path}/absolute.json", "..\\back.json")
    files = {name: mem0_dump(a=f"Keeps {at} hives") for at, name in enumerate(names)}
    archive = write_zip(place / "odd.zip", files)
    before = set(tmp_path.rglob("*.json"))

    assert bring(vault, archive).memories == 3
    assert set(tmp_path.rglob("*.json")) == before


@pytest.mark.parametrize("name", ["big.zip", "big.jsonl.gz"])
def test_what_unpacks_to_too_much_is_refused(tmp_path, monkeypatch, name):
    monkeypatch.setattr(limits, "UNPACKED_FLOOR_MEGABYTES", 1)
    text = "- a\n" * 1_000_000
    if name.endswith(".zip"):
        write_zip(tmp_path / name, {"MEMORY.md": text})
    else:
        (tmp_path / name).write_bytes(gzip.compress(text.encode()))

    with pytest.raises(InvalidInputError, match="200 times its size"):
        load_file(tmp_path / name)


def test_a_folder_with_nothing_readable_names_what_it_tried(tmp_path):
    write_files(tmp_path, {"table.csv": "a,b\n1,2\n"})

    with pytest.raises(InvalidInputError, match=r"no memories or conversations.*table\.csv"):
        load_file(tmp_path)


def test_a_damaged_store_beside_a_sound_one_is_reported(vault, tmp_path):
    folder = write_files(tmp_path / "in", {"a.json": mem0_dump(a="Keeps bees"), "b.af": "{oops"})

    report = bring(vault, folder)

    assert report.memories == 1
    assert ["b.af" in one.message for one in report.problems] == [True]


def test_several_paths_are_one_import_and_overlaps_count_once(vault, tmp_path, claude_home):
    graph = write_files(tmp_path, {"m.jsonl": graph_file(Ida=["Keeps bees"])}) / "m.jsonl"
    paths = [graph, claude_home, claude_home / "projects/-srv-birch/memory", graph]

    report = import_file(vault, load_files(paths), ImportOptions())

    assert (report.memories, report.duplicates, report.messages) == (4, 0, 1)


def test_the_same_fact_and_person_in_two_stores_are_stored_once(vault, tmp_path):
    files = {name: graph_file(Ida=["Keeps bees"]) for name in ("a.jsonl", "b.jsonl")}

    report = bring(vault, write_files(tmp_path / "in", files))

    assert (report.memories, report.duplicates, sum(report.new_entities.values())) == (1, 1, 1)


def test_pasted_text_is_a_source_of_its_day(vault):
    import_file(vault, load_text("[2025-03-02] - Keeps bees.\n"), ImportOptions())

    assert statements(vault) == ["Keeps bees."]
    assert list_sources(vault)[0].name.startswith("Pasted text, ")
    with pytest.raises(InvalidInputError, match=r"pasted text.*empty"):
        load_text(" \n")


@pytest.mark.parametrize("name", ["export.zip", "memories.jsonl.gz"])
def test_a_damaged_archive_is_read_or_refused(tmp_path, name):
    write_zip(tmp_path / "export.zip", OPENMEMORY_FILES | {"MEMORY.md": "- Rows at dawn\n"})
    sound = (write_files(tmp_path, OPENMEMORY_FILES) / name).read_bytes()
    chance, refused = random.Random(6), 0
    for _ in range(150):
        data = bytearray(sound)
        data[chance.randrange(len(data))] = chance.randrange(256)
        (tmp_path / name).write_bytes(data)
        try:
            assert load_file(tmp_path / name).readings
        except InvalidInputError:
            refused += 1
    assert refused


def test_a_last_memory_that_sounds_like_an_offer_is_kept():
    text = "Has two kids.\nIf you want to suggest recipes, avoid nuts.\nIf you want, I can go on."

    assert said(load_text(text)) == ["Has two kids.", "If you want to suggest recipes, avoid nuts."]


@pytest.mark.parametrize(
    ("slug", "names"),
    [
        ("-home-nobody0-work-harbour-api", ["harbour-api"]),
        ("C--Users-nobody0-Documents-GitHub-workshop", ["workshop"]),
        ("-Users-nobody0-projects", []),
        ("-home-nobody0", []),
    ],
)
def test_a_project_is_proposed_for_memory_whose_folder_has_gone(vault, tmp_path, slug, names):
    notes = {"deploy.md": note("deploy", "Deploys go out on Tuesdays.", "project")}

    report = bring(vault, write_files(tmp_path / "projects" / slug / "memory", notes))

    assert [one.name for one in report.names] == names


def test_openclaw_keeps_the_agent_apart_from_the_owner_and_drops_bare_links(tmp_path):
    files = {
        "MEMORY.md": "# MEMORY.md\n\n## About Me\n- Runs on the old laptop\n",
        "memory/2026-02-10.md": "- Shipped the fix\n- relates_to [[Cedar]]\n",
    }

    assert said(load_file(write_files(tmp_path, files))) == [
        *("Shipped the fix", "The agent about itself: Runs on the old laptop")
    ]
