import codecs
import csv
import io
import json
import re
from datetime import date

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from app.beliefs import entities, lifecycle
from app.beliefs.detail import memory_detail
from app.beliefs.directory import find_entity
from app.beliefs.editing import add_memory
from app.beliefs.undo import undo
from app.briefs.entries import one_line
from app.errors import InvalidInputError
from app.exchange.cells import guarded, unguarded
from app.exchange.export import ExportFormat, ExportOptions, count_export, export_memories
from app.exchange.importing import ImportOptions, import_file, load_file
from app.review.proposal import EntityRef, Proposal
from app.vocabulary import Certainty, EntityKind, ExceptionCase, SourceFormat
from tests.support.commands import run
from tests.support.imported import imported
from tests.support.vaults import add, edit, import_rows, sql, view

PIECES = [
    *"=+-@'\";,\t\n#*_`[]()<>|\\&!~: \u2028é林",
    *("1.", "---", "===", "```", "<b>", "&amp;", "[a](b)", "![a](b)", "[a]: b", "    ", "<!--"),
]
scraps = st.lists(st.sampled_from(PIECES), max_size=7).map("".join)
texts = st.builds(lambda start, end: f"{start}oboe{end}".strip(), scraps, scraps)
few = settings(max_examples=25)


@pytest.fixture
def export(vault, tmp_path):
    def write(format, *ids, **options):
        path = tmp_path / "exported"
        chosen = ExportOptions(format=ExportFormat(format), memory_ids=ids or None, **options)
        export_memories(vault, path, chosen)
        return path

    return write


def rows_of(path, delimiter=","):
    text = io.StringIO(path.read_bytes().decode("utf-8-sig"), newline="")
    return list(csv.reader(text, delimiter=delimiter))


def graph_of(path):
    text = path.read_text("utf-8")
    assert text.endswith("\n")
    return [json.loads(line) for line in text.splitlines()]


def relate(vault, start, label, end, **fields):
    proposal = Proposal("", subject=start, relation=label, object=end, **fields)
    return add_memory(vault, proposal).memory_ids[0]


def test_a_selection_takes_nothing_else_along(vault, open_new_vault, export):
    old = imported(vault, "Rows on Sundays", "Bartholomew", project="Walnut", milestone="Regatta")
    chosen = add(vault, "Plays the oboe", "Cornelius", replaces=old)
    edit(vault, chosen, subject=EntityRef("Ida K"), project="Cedar", milestone="Concert")
    ida = entities.add_entity(vault, "Ida", EntityKind.PERSON, aliases=["Idabel"]).entity_ids[0]
    entities.merge_entities(vault, find_entity(vault, "Ida K").id, ida)

    path = export("json", chosen)

    text, copy = path.read_text("utf-8"), open_new_vault()
    for other in (
        old,
        "Sundays",
        "Bartholomew",
        "Walnut",
        "Regatta",
        "mem0",
        "Cornelius",
        "Idabel",
    ):
        assert other not in text
    known = {id_ for (id_,) in sql(vault, "SELECT id FROM entities UNION SELECT id FROM sources")}
    assert {id_ for id_ in known if id_ in text} == {ida, find_entity(vault, "Cedar").id}
    assert import_file(copy, load_file(path), ImportOptions()).problems == ()
    detail = memory_detail(copy, chosen)
    assert (detail.memory.subject.name, detail.memory.milestone) == ("Ida", "Concert")
    assert len(detail.history) == 2
    assert "Idabel" in export("json", chosen, entity_ids=(ida,)).read_text("utf-8")


@settings(max_examples=8)
@given(data=st.data())
def test_any_selection_of_the_demo_imports_back(demo, vault, tmp_path, data):
    every = sorted(id_ for (id_,) in sql(demo, "SELECT id FROM memories"))
    ids = data.draw(st.lists(st.sampled_from(every), min_size=1, max_size=12, unique=True))
    path = tmp_path / "some.json"
    export_memories(demo, path, ExportOptions(memory_ids=tuple(ids)))
    assert {id_ for id_ in every if id_ in path.read_text("utf-8")} == set(ids)

    report = import_file(vault, load_file(path), ImportOptions())

    assert (report.memories, report.skipped) == (len(ids), 0)
    for id_ in ids:
        before, after = view(demo, id_), view(vault, id_)
        assert (after.as_proposal(), after.status) == (before.as_proposal(), before.status)
    undo(vault)


@pytest.mark.parametrize("format", ExportFormat)
def test_sensitive_memories_can_be_left_out_with_their_names(vault, export, format):
    add(vault, "Tea is at four", "Ida")
    add(vault, "Has a hidden locker", "Bartholomew", sensitive=True)
    add(vault, "I was diagnosed with diabetes")
    counts = count_export(vault, ExportOptions(format=format))
    assert counts.sensitive == (1 if format is ExportFormat.MCP_MEMORY else 2)
    assert "locker" in export(format).read_text("utf-8")
    text = export(format, with_sensitive=False).read_text("utf-8")
    assert "Tea is at four" in text
    assert not re.search("locker|Bartholomew|diabetes", text)


def test_a_sensitive_earlier_wording_counts_where_history_is_written(vault, export):
    add(vault, "Tea is at four")
    edit(vault, add(vault, "Has a locker", sensitive=True), statement="Has a bag", sensitive=False)
    assert "locker" not in export("json", with_sensitive=False).read_text("utf-8")
    assert "Has a bag" in export("csv", with_sensitive=False).read_text("utf-8")


@pytest.mark.parametrize("format", ExportFormat)
def test_every_export_is_recorded(vault, export, format):
    id_ = add(vault, "Tea is at four")
    path = export(format)
    assert memory_detail(vault, id_).copies_outside == (f"Your export: {path}",)


def test_nothing_to_export_leaves_the_file_as_it_was(vault, export, tmp_path):
    lifecycle.retire(vault, [add(vault, "Tea is at four")])
    (tmp_path / "exported").write_text("mine")
    with pytest.raises(InvalidInputError, match="None of these memories is current"):
        export("mcp-memory")
    assert (tmp_path / "exported").read_text() == "mine"
    assert sql(vault, "SELECT * FROM exports") == []


def test_a_table_imports_back_without_what_has_ended(vault, open_new_vault, export):
    fields = {
        "project": "Cedar",
        "attribute": "sum",
        "value": "=1+1",
        "said_at": date(2024, 4, 3),
        "exceptions": (ExceptionCase("-5 on Fridays"), ExceptionCase("Not, ever; twice")),
        "certainty": Certainty.PROPOSED,
        "triggers": ("budget", "*.csv"),
        "pinned": True,
    }
    kept = add(vault, "=1+1", "@Zoë", **fields)
    lifecycle.retire(vault, [add(vault, "Tea is at four" + "\nx" * 2_500)])
    path, copy = export("csv"), open_new_vault()
    assert path.read_bytes().startswith(codecs.BOM_UTF8)
    assert [row[0][:5] for row in rows_of(path)] == ["state", "'=1+1", "Tea i"]

    report = import_file(copy, load_file(path), ImportOptions())

    assert (report.memories, len(report.problems)) == (1, 1)
    [(id_,)] = sql(copy, "SELECT id FROM memories")
    assert view(copy, id_).as_proposal() == view(vault, kept).as_proposal()


def test_another_programs_table_keeps_its_apostrophes(tmp_path):
    (tmp_path / "theirs.csv").write_text("statement,person\n'=1+1 is two,Ida\n")
    [item] = load_file(tmp_path / "theirs.csv").readings[0].items
    assert item.proposal.statement == "'=1+1 is two"


@given(scraps)
@example("'=1;'@a")
def test_guarding_a_cell_loses_nothing(text):
    assert unguarded(guarded(text)) == text


@few
@given(statement=texts, value=texts)
def test_any_text_is_text_in_a_table_and_comes_back(vault, export, statement, value):
    id_ = add(vault, statement, "Ida", attribute="note", value=value)
    path, stored = export("csv", id_), view(vault, id_)
    undo(vault)
    for delimiter in ",;":
        cells = (cell for row in rows_of(path, delimiter) for cell in row)
        assert not any(cell.startswith(tuple("=+-@")) for cell in cells)
    [reading] = load_file(path).readings
    [item] = reading.items
    assert reading.format is SourceFormat.CSV
    assert (item.proposal.statement, item.proposal.value) == (stored.statement, stored.value)


def test_markdown_is_grouped_and_says_what_does_not_hold(vault, export):
    add(vault, "Tea is at four")
    add(vault, "Keeps bees", "Ida", exceptions=(ExceptionCase("Not in winter"),))
    add(vault, "The budget is 900", project="Cedar", certainty=Certainty.PROPOSED)
    lifecycle.retire(vault, [add(vault, "Leads the choir", "Ida", project="Cedar")])
    lines = export("markdown").read_text("utf-8").split("\n")
    assert [line.strip() for line in lines if line.startswith(("#", "-", "  E"))] == [
        *("# Memories", "## Personal", "- Tea is at four"),
        *("### Ida", "- Keeps bees", "Exception: Not in winter"),
        *("## Project: Cedar", "- The budget is 900", "### Ida", "- **Retired:** Leads the choir"),
    ]
    assert sum("proposed, not approved" in line for line in lines) == 1


@few
@given(statement=texts, name=texts)
@example("oboe\n===\n1. x\n# y\n- z\n> q\n<b>[a](b)\n+ c\n2) d", "oboe #")
def test_no_text_forges_markdown(vault, export, statement, name):
    id_ = add(vault, statement, name, link=name)
    text, stored = export("markdown", id_).read_text("utf-8"), view(vault, id_)
    undo(vault)
    blocks = MarkdownIt().enable(["table", "strikethrough"]).parse(text)
    opened = [one.tag for one in blocks if one.nesting >= 0 and one.type != "inline"]
    assert opened == ["h1", "p", "h2", "h3", "ul", "li", "p"]
    *_, heading, item = (one.children for one in blocks if one.type == "inline")
    assert [one.content for one in heading] == [one_line(stored.subject.name)]
    assert [one.type for one in item if one.type not in ("text", "hardbreak")] == [
        *("em_open", "em_close")
    ]
    lines = [one.content for one in item if one.type == "text" and one.content][:-1]
    assert lines == [*filter(None, map(one_line, stored.statement.splitlines()))]


def test_the_reference_file_spells_out_what_it_has_no_field_for(vault, export):
    ida, cedar = EntityRef("Ida"), EntityRef("Cedar", EntityKind.PROJECT)
    add(vault, "Tea is at four", exceptions=(ExceptionCase("Not on Fridays"),))
    add(vault, "Takes the minutes", "Ida", project="Cedar")
    relate(vault, ida, "leads", cedar, project="Cedar")
    relate(vault, ida, "hires", EntityRef("Bo"), certainty=Certainty.PROPOSED)
    add(vault, "Is tall", "Cedar")
    lifecycle.retire(vault, [add(vault, "Keeps bees", "Bartholomew")])
    observed = ["Takes the minutes (in the project Cedar)", "Ida hires Bo (proposed, not approved)"]
    assert [tuple(record.values()) for record in graph_of(export("mcp-memory"))] == [
        ("entity", "You", "person", ["Tea is at four (exception: Not on Fridays)"]),
        ("entity", "Ida", "person", observed),
        ("entity", "Cedar", "project", []),
        ("entity", "Cedar (person)", "person", ["Is tall"]),
        ("relation", "Ida", "Cedar", "leads"),
    ]


def test_a_reference_file_survives_importing_and_exporting(vault, export, tmp_path):
    records = [
        {"type": "entity", "name": "Ida", "entityType": "person", "observations": ["Keeps bees"]},
        {"type": "entity", "name": "Fair", "entityType": "event", "observations": ["Is in May"]},
        {"type": "relation", "from": "Ida", "to": "Fair", "relationType": "runs"},
    ]
    (tmp_path / "memory.jsonl").write_text("\n".join(map(json.dumps, records)))
    import_file(vault, load_file(tmp_path / "memory.jsonl"), ImportOptions())
    assert graph_of(export("mcp-memory")) == records


@few
@given(statement=texts, name=texts)
def test_any_text_comes_back_from_the_reference_file(vault, export, statement, name):
    id_ = add(vault, statement, name)
    path, stored = export("mcp-memory", id_), view(vault, id_)
    undo(vault)
    assert len(graph_of(path)) == 1
    [item] = load_file(path).readings[0].items
    assert (item.proposal.statement, item.proposal.subject) == (statement, stored.subject.as_ref())


def test_the_command_writes_json_whatever_the_name_and_says_so(vault, tmp_path):
    add(vault, "Tea is at four", sensitive=True)
    result = run(vault, "export", tmp_path / "all.csv")
    assert json.loads((tmp_path / "all.csv").read_text())["format"] == "memlens-export"
    assert (result.json["format"], result.json["sensitive"]) == ("json", 1)
    assert "--format csv" in result.err
    assert "1 sensitive memory" in result.err


def test_the_command_selects(vault, tmp_path):
    bees, oboe = add(vault, "Keeps bees", "Ida"), imported(vault, "Plays the oboe", "Ida")
    add(vault, "Sells bees", "Bo", project="Cedar", sensitive=True)
    lifecycle.retire(vault, [oboe])
    path = tmp_path / "some.csv"

    def chosen(*arguments):
        assert run(vault, "export", path, "--format", "csv", *arguments).code == 0
        return [row[0] for row in rows_of(path)[1:]]

    assert chosen("--person", "Ida") == ["Keeps bees", "Plays the oboe"]
    assert chosen(bees[:8], oboe, "--status", "retired") == ["Plays the oboe"]
    assert chosen("--source", "/elsewhere/mem0") == ["Plays the oboe"]
    assert chosen("--search", "bees", "--no-sensitive") == ["Keeps bees"]
    assert chosen("--project", "Cedar") == ["Sells bees"]
    for wrong in (("--person", "Nobody"), ("--search", "wasps"), ("bbbbbbbbbbbbbbbb",)):
        assert run(vault, "export", tmp_path / "none.json", *wrong).code == 1
    assert not (tmp_path / "none.json").exists()


def test_leaving_out_the_sensitive_also_blanks_it_in_other_quotes(vault, tmp_path):
    quote = "Nils likes jazz. Nils has diabetes."
    rows = [{"statement": one, "quote": quote} for one in ("Nils likes jazz", "Nils has diabetes")]
    import_rows(vault, tmp_path / "in.jsonl", rows, keep_sensitive=True)
    sql(vault, "UPDATE evidence SET quote = ?", quote)

    export_memories(vault, tmp_path / "out.json", ExportOptions(with_sensitive=False))

    text = (tmp_path / "out.json").read_text()
    assert ("Nils likes jazz." in text, "diabetes" in text) == (True, False)
