import json
from dataclasses import replace

import pytest

from app.beliefs.directory import directory
from app.beliefs.lifecycle import retire
from app.errors import CancelledError
from app.exchange.importing import ImportOptions, import_file, load_file, preview_import
from app.exchange.sources import list_sources
from app.forgetting.erase import forget
from app.forgetting.target import Target
from app.progress import Progress
from app.search.browse import Selection, browse
from app.vocabulary import Status
from tests.support.stores import bring, graph_file, write_files
from tests.support.vaults import decrypted_bytes, edit, import_rows, sql, statements

ROWS = [
    {"statement": "Keeps bees", "person": "Ida", "source_ref": "m1"},
    {"statement": "Uses metric units", "project": "Cedar"},
]


def test_importing_twice_adds_nothing_even_after_the_owner_has_been_at_work(vault, tmp_path):
    import_rows(vault, tmp_path / "a.jsonl", ROWS)
    first, second = browse(vault, Selection()).ids
    edit(vault, first, statement="Says something else now")
    retire(vault, [second])
    report = import_rows(vault, tmp_path / "copy.jsonl", ROWS)
    assert (report.memories, report.duplicates, report.undo_step) == (0, 2, None)
    assert [source.name for source in list_sources(vault)] == ["a.jsonl"]


def test_a_bad_line_is_reported_by_number_and_the_rest_comes_in(vault, tmp_path):
    path = tmp_path / "a.jsonl"
    lines = [json.dumps(ROWS[0]), "{oops", json.dumps({"statement": "x" * 30_000})]
    path.write_text("\n".join([*lines, json.dumps(ROWS[1])]))
    report = import_file(vault, load_file(path), ImportOptions())
    assert [problem.line for problem in report.problems] == [2, 3]
    assert (report.memories, report.skipped) == (2, 2)


def test_the_preview_writes_nothing_and_tells_the_truth(vault, tmp_path):
    path = tmp_path / "a.json"
    path.write_text(json.dumps([*ROWS, ROWS[0]]))
    options = ImportOptions(project="Heron", review=True)
    foreseen = preview_import(vault, load_file(path), options)
    assert b"bees" not in decrypted_bytes(vault)
    done = import_file(vault, load_file(path), options)
    assert replace(done, source_id=None, undo_step=None) == foreseen
    assert statements(vault) == []
    assert statements(vault, "project:Heron", status=Status.PENDING) == ["Keeps bees"]


def test_a_cancelled_import_leaves_nothing(vault, tmp_path):
    path = tmp_path / "a.json"
    path.write_text(json.dumps(ROWS))
    progress = Progress(lambda stage, *_: stage == "Saving memories" and progress.cancel())
    with pytest.raises(CancelledError):
        import_file(vault, load_file(path), ImportOptions(), progress)
    assert (statements(vault), directory(vault).entities) == ([], ())


def test_a_graph_brings_relations_and_entities_without_memories(vault, tmp_path):
    graph = [
        {"type": "entity", "name": "Ida", "entityType": "person", "observations": ["Keeps bees"]},
        {"type": "entity", "name": "Bo", "entityType": "person", "observations": []},
        {"type": "relation", "from": "Ida", "to": "Hive 2", "relationType": "tends"},
    ]
    import_rows(vault, tmp_path / "memory.jsonl", graph)
    assert {one.name: one.current for one in directory(vault).entities} == {
        "Ida": 2,
        "Hive 2": 1,
        "Bo": 0,
    }


def test_a_store_that_only_repeats_a_memory_is_recorded_as_holding_it_once(vault, tmp_path):
    write_files(tmp_path, {name: graph_file(Ida=["Keeps bees"] * 2) for name in ("a", "b")})
    first = bring(vault, tmp_path / "a").source_id
    for _ in range(2):
        second = bring(vault, tmp_path / "b").source_id

    assert sorted(sql(vault, "SELECT source_id FROM evidence")) == sorted([(first,), (second,)])
    forget(vault, Target(source_ids=(second,)))
    assert statements(vault) == ["Keeps bees"]
