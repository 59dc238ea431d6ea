"""A source is called clear, or a removal offered, only when that is so."""

import json
import sqlite3
from contextlib import closing

import pytest

from app.beliefs.directory import find_entity
from app.exchange.readers.stores import read_stores
from app.forgetting.erase import forget_and_look
from app.forgetting.receipts import receipt_text, receipts
from app.forgetting.recheck import Recheck, check_again
from app.forgetting.sources.likeness import Likeness
from app.forgetting.sources.looking import as_on_receipt
from app.forgetting.sources.marks import digest_of, slot_of
from app.forgetting.sources.removal import foresee_removal, plan_removal, remove
from app.forgetting.target import Target
from app.forgetting.verify import Inspection
from app.progress import Progress
from tests.support.forgetting import contents, forget_saying, planned, removed, saying
from tests.support.stores import bring, graph_file, mem0_dump, write_files

KEY = "The spare key hangs behind the boiler"


def entity(name, type_, *said):
    return json.dumps({"type": "entity", "name": name, "entityType": type_, "observations": said})


def removed_later(vault):
    receipt = receipts(vault)[0]
    return remove(vault, receipt, plan_removal(vault, receipt))


def imported(vault, path, text):
    write_files(path.parent, {path.name: text})
    bring(vault, path)
    return path


def claude_note(vault, folder, file, name, body):
    files = {
        "MEMORY.md": f"- [{name}]({file}) — odds and ends\n",
        file: f"---\nname: {name}\ndescription: Odds and ends\ntype: user\n---\n\n{body}",
    }
    bring(vault, write_files(folder / "memory", files))
    return folder / "memory"


@pytest.mark.parametrize("goes", [0, 1])
def test_a_person_is_not_the_project_of_that_name(vault, tmp_path, goes):
    lines = [entity("Ida", "person", KEY) + "\n", entity("ida", "project", KEY) + "\n"]
    path = imported(vault, tmp_path / "memory.jsonl", "".join(lines))
    with vault.read() as tx:
        both = tx.memories.get(saying(vault, KEY).memory_ids).values()
    target = Target(tuple(one.id for one in both if bool(one.project_id) == goes))
    assert [list(one.edits) for one in foresee_removal(vault, target).changes] == [[goes + 1]]

    looked = forget_and_look(vault, target)
    assert looked.receipt.source_checks[0].lines == (goes + 1,)
    after = removed(vault, looked)

    lines[goes] = lines[goes].replace(f'"{KEY}"', "")
    assert path.read_text() == "".join(lines)
    assert "The same words stay there as another memory." in receipt_text(after.receipt)
    assert after.reports[0].findings[-1].endswith(f"memory.jsonl, line {2 - goes}")


def test_an_item_has_the_fingerprints_that_its_import_recorded(vault, tmp_path):
    path = imported(vault, tmp_path / "m.json", mem0_dump(a=KEY))
    [item] = read_stores(path, Progress())[0].items
    with vault.read() as tx:
        [row] = tx.source_links.items_of(*tx.provenance.sources())
    assert (row.digest, row.slot) == (digest_of(vault, item), slot_of(vault, item))


def test_one_sentence_of_it_counts_and_goes(vault, tmp_path):
    body = f"- {KEY}. It also opens the shed.\n- Reads crime novels\n"
    folder = claude_note(vault, tmp_path, "house.md", KEY, body)
    looked = forget_saying(vault, "shed")
    assert looked.reports[0].check.found == 3
    assert removed(vault, looked).reports[0].verdict == "Removed and checked"
    assert b"boiler" not in b"".join(contents(folder).values())


@pytest.mark.parametrize("later", [False, True])
def test_titles_that_retell_it_go_and_the_file_name_is_said_to_stay(vault, tmp_path, later):
    body = "## The elopement\n\n- Is planning an elopement in March.\n- Reads crime novels.\n"
    folder = claude_note(vault, tmp_path, "elopement_plans.md", "Elopement plans", body)
    looked = forget_saying(vault, "in March")
    assert "stays: elopement_plans.md" in planned(vault, looked).stays[0]

    after = removed_later(vault) if later else removed(vault, looked)

    assert (folder / "MEMORY.md").read_text("utf-8").startswith("- [...](elopement_plans.md) — odd")
    assert (folder / "elopement_plans.md").read_text() == (
        "---\ndescription: Odds and ends\ntype: user\n---\n\n## ...\n\n- Reads crime novels.\n"
    )
    assert after.reports[0].verdict == "Removed, except in a file’s name"
    assert "elopement_plans.md" in after.reports[0].findings[-1]
    assert "The name of 1 file has words of it, and stays." in receipt_text(after.receipt)
    assert "elopement" not in json.dumps(vault.ledger.entries("receipt")).lower()
    assert check_again(vault, "1").receipt == after.receipt
    (folder / "elopement_plans.md").rename(folder / "books.md")
    assert check_again(vault, "1").sources.reports[0].verdict == "Removed and checked"


def test_a_heading_whose_word_other_memories_use_stays(vault, tmp_path):
    text = "## Testing\n\n- Run tests at dawn\n- Use tabs\n"
    path = imported(vault, tmp_path / "CLAUDE.md", text)
    imported(vault, tmp_path / "other" / "CLAUDE.md", "- Tests must pass\n")
    removed(vault, forget_saying(vault, "at dawn"))
    assert path.read_text().startswith("## Testing\n\n- Use tabs\n")


@pytest.mark.parametrize("later", [False, True])
def test_a_reworded_item_still_holds_it(vault, tmp_path, later):
    others = "- The spare key hangs behind the door\n"
    path = imported(vault, tmp_path / "CLAUDE.md", f"- {KEY}\n{others}")
    path.write_text(f"- {KEY.replace('hangs', 'still hangs')}\n{others}")
    looked = forget_saying(vault, KEY)
    assert "still holds it in other words, in 1 place: line 1" in receipt_text(looked.receipt)
    assert check_again(vault, "1").sources.reports[0].verdict == "Still holds it in other words"
    after = removed_later(vault) if later else removed(vault, looked)
    assert (after.reports[0].check.state, path.read_text()) == ("removed", others)


def test_like_words_about_someone_else_are_no_rewording(vault, tmp_path):
    path = imported(vault, tmp_path / "m.jsonl", graph_file(Ida=["Keeps bees on the roof", "Rows"]))
    path.write_text(graph_file(Ida=["Rows"], Bo=["Keeps many bees on the roof"]))
    assert forget_saying(vault, "bees").reports[0].verdict == "No longer holds it in these words"


@pytest.mark.parametrize(
    ("text", "alike"),
    [
        ("Ida now keeps bees on the roof in Ribe", True),
        ("Ida tends bees on the roof in Ribe", True),
        ("Bo keeps bees on the roof in Ribe", False),
        ("Ida keeps bees on the roof in Skagen", False),
        ("Ida never keeps bees on the roof in Ribe", False),
        ("Ida keeps bees on the roof in Ribe and sells honey at the market", False),
    ],
)
def test_what_counts_as_nearly_the_same_words(text, alike):
    likeness = Likeness(["Ida keeps bees on the roof in Ribe"], lambda word: word == "ida")
    assert any(likeness.retold_by(text)) is alike


def test_an_item_with_its_id_holds_it_whatever_the_words(vault, tmp_path):
    path = imported(vault, tmp_path / "m.json", mem0_dump(a=KEY, b="Rows"))
    path.write_text(mem0_dump(a="Look by the furnace to get in", b="Rows", c="Sings"))
    assert forget_saying(vault, KEY).reports[0].findings == ["m.json, line 1, id a, in other words"]


def test_each_row_of_a_log_that_has_an_erased_wording_counts(vault, tmp_path):
    path = tmp_path / "history.db"
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(
            "CREATE TABLE history (memory_id, old_memory, new_memory, event);"
            "INSERT INTO history VALUES ('a', NULL, 'Lives in Ribe', 'ADD'),"
            "('b', NULL, 'Rows', 'ADD'), ('a', 'Lives in Ribe', 'Lives in Skagen', 'UPDATE');"
        )
    bring(vault, path)
    assert forget_saying(vault, "Skagen").receipt.source_checks[0].lines == (1, 3)


def test_two_records_on_one_line_are_told_apart(vault, tmp_path):
    relation = '{"type":"relation","from":"Cy","to":"Di","relationType":"rowsWith"}'
    line = entity("Cy", "person", KEY) + entity("Di", "person", KEY)
    path = imported(vault, tmp_path / "memory.jsonl", f"{line} {relation}\r\n")
    cy = find_entity(vault, "Cy").id
    with vault.read() as tx:
        target = Target(tuple(tx.memories.ids_about([cy])))
    forget_and_look(vault, target)
    assert removed_later(vault).reports[0].check.state == "removed"
    assert path.read_bytes().decode() == line.replace(f'"{KEY}"', "", 1) + " \r\n"


def test_a_record_over_several_lines_is_not_offered_and_the_reason_is_given(vault, tmp_path):
    record = json.dumps(json.loads(entity("Cy", "person", KEY)), indent=1)
    imported(vault, tmp_path / "memory.json", record)
    looked = forget_saying(vault, KEY)
    for [report] in (looked.reports, as_on_receipt(vault, looked.receipt).reports):
        assert not report.removable
        assert "whole records on one line" in report.advice[0]
    assert planned(vault, looked).why_nothing == [report.why_not_removable]


def test_a_copy_in_a_comment_is_removed_later(vault, tmp_path):
    path = imported(vault, tmp_path / "CLAUDE.md", f"- {KEY}\n- Use tabs\n")
    path.write_text(f"- Use tabs\n\n<!-- {KEY} -->\n")
    assert forget_saying(vault, KEY).reports[0].later().removable
    assert removed_later(vault).reports[0].check.state == "removed"
    assert path.read_text() == "- Use tabs\n\n<!-- ... -->\n"


def test_a_forgotten_persons_note_goes_and_a_file_with_their_name_is_listed(vault, tmp_path):
    def note(title, type_, said):
        head = f"---\ntitle: {title}\ntype: {type_}\npermalink: {type_}\n---\n"
        return f"{head}\n# {title}\n\n## Observations\n- [note] {said}\n"

    files = {
        "oda-brekke.md": note("Oda Brekke", "person", "Draws the icons"),
        "lunch-with-oda-brekke.md": note("Lunch", "event", "The soup was cold"),
    }
    folder = write_files(tmp_path / "notes", files)
    bring(vault, folder)
    looked = forget_and_look(vault, Target(entity_ids=(find_entity(vault, "Oda Brekke").id,)))
    [report] = removed(vault, looked).reports
    assert list(contents(folder)) == ["lunch-with-oda-brekke.md"]
    assert [file.name for file in report.named_files] == ["lunch-with-oda-brekke.md"]


def test_a_note_with_a_comment_of_the_owners_is_kept(vault, tmp_path):
    comment = "<!-- keep: the fuse box is in the cellar -->\n"
    folder = claude_note(vault, tmp_path, "house.md", "house", f"{KEY}.\n\n{comment}")
    assert removed(vault, forget_saying(vault, KEY)).reports[0].check.state == "removed"
    assert (folder / "house.md").read_text() == f"---\nname: house\ntype: user\n---\n\n{comment}"


@pytest.mark.parametrize("above", ["## Always lock up", "# It is so.\n\n## Do ask.", "At home:"])
def test_what_stood_above_the_last_fact_does_not_become_a_memory(vault, tmp_path, above):
    first = "# Code\n\n- Use tabs\n\n"
    path = imported(vault, tmp_path / "CLAUDE.md", f"{first}{above}\n\n- {KEY}\n")
    removed(vault, forget_saying(vault, "boiler"))
    assert path.read_text() == first


def test_a_recheck_needs_no_sources(vault, tmp_path):
    imported(vault, tmp_path / "CLAUDE.md", f"- {KEY}\n")
    receipt = forget_saying(vault, KEY).receipt
    assert Recheck(receipt, Inspection((), None), False).sources.reports == ()
