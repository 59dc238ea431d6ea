import json
import os
import stat

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.beliefs.directory import find_entity
from app.forgetting.erase import forget_and_look
from app.forgetting.receipts import receipts
from app.forgetting.recheck import check_again
from app.forgetting.sources.changes import SourceChangedError
from app.forgetting.sources.checks import SourceState
from app.forgetting.sources.graph_edits import without_observations
from app.forgetting.sources.removal import foresee_removal, plan_removal, remove
from app.forgetting.target import Target
from store.errors import StorageError
from tests.support.forgetting import contents, forget_saying, planned, removed, saying
from tests.support.stores import bring, graph_file, write_files

posix_only = pytest.mark.skipif(os.name != "posix", reason="Needs links and permission bits")

FACT = "Keeps the café key under the zeppelin"
INDEX = "# Index\n\n- [Habits](habits.md) — where the café key is kept\n- [Tea](tea.md) — drinks\n"
HABITS = f"""---
name: habits
description: Rowing, and the key under
  the zeppelin
type: user
---

Rows on Sundays.

{FACT}.
**Why:** it was lost twice.

Sings tenor.
"""
TEA = "---\nname: tea\ntype: user\n---\n\nDrinks smoked tea at dawn.\n"


@pytest.fixture
def folder(vault, tmp_path):
    files = {"MEMORY.md": INDEX, "habits.md": HABITS, "tea.md": TEA}
    bring(vault, write_files(tmp_path / "memory", files))
    return tmp_path / "memory"


def test_a_fact_goes_with_the_description_and_hint_that_retell_it(vault, folder):
    foreseen = foresee_removal(vault, saying(vault, FACT))
    looked = forget_saying(vault, FACT)
    assert [c.edits for c in foreseen.changes] == [c.edits for c in planned(vault, looked).changes]

    after = removed(vault, looked)

    assert contents(folder) == {
        "MEMORY.md": INDEX.replace(" — where the café key is kept", "").encode(),
        "habits.md": b"---\nname: habits\ntype: user\n---\n\nRows on Sundays.\n\nSings tenor.\n",
        "tea.md": TEA.encode(),
    }
    [check] = after.receipt.source_checks
    assert (check.state, check.before, check.found) == (SourceState.REMOVED, 1, 0)
    assert after.receipt == receipts(vault)[0] == check_again(vault, "1").receipt
    assert "transcripts" in " ".join(after.reports[0].cautions)

    (folder / "habits.md").write_text(HABITS, "utf-8")
    assert check_again(vault, "1").receipt.source_checks[0].state is SourceState.HOLDS


def test_later_a_note_with_no_fact_left_goes_with_its_index_line(vault, folder):
    (folder.parent / ".git").mkdir()
    receipt = forget_saying(vault, "smoked tea").receipt
    removal = plan_removal(vault, receipt)
    assert removal.extent == "change 1 file and delete 1 file"
    assert "Git repository" in " ".join(removal.cautions)
    assert remove(vault, receipt, removal).receipt.source_checks[0].state is SourceState.REMOVED
    index = INDEX.replace("- [Tea](tea.md) — drinks\n", "")
    assert contents(folder) == {"MEMORY.md": index.encode(), "habits.md": HABITS.encode()}


def test_a_note_that_was_imported_alone_can_be_deleted(vault, tmp_path):
    folder = write_files(tmp_path / "memory", {"MEMORY.md": "- [Tea](tea.md)\n", "tea.md": TEA})
    bring(vault, folder / "tea.md")
    assert removed(vault, forget_saying(vault, "smoked tea")).reports[0].check.state == "removed"
    assert contents(folder) == {"MEMORY.md": b""}
    assert check_again(vault, "1").sources.reports[0].check.state is SourceState.REMOVED


def test_no_file_is_touched_when_one_has_changed(vault, folder):
    looked = forget_saying(vault, FACT)
    shown = planned(vault, looked)
    (folder / "habits.md").write_text(HABITS.replace("tenor", "treble"), "utf-8")
    before = contents(folder)
    with pytest.raises(SourceChangedError, match=r"habits\.md.*Nothing was changed"):
        remove(vault, looked.receipt, shown)
    assert contents(folder) == before
    removed(vault, looked)
    assert (folder / "habits.md").read_text("utf-8").endswith("Sundays.\n\nSings treble.\n")


@posix_only
def test_a_read_only_file_stops_the_whole_change(vault, folder):
    (folder / "habits.md").chmod(0o444)
    before = contents(folder)
    with pytest.raises(StorageError, match="read-only"):
        removed(vault, forget_saying(vault, FACT))
    assert contents(folder) == before


def test_copies_in_daily_notes_go_but_another_memory_that_repeats_it_stays(vault, tmp_path):
    longer = f"- {FACT} and the boat in the shed\n"
    files = {
        "MEMORY.md": f"# Memory\n\n- {FACT}\n- Rows on Sundays\n",
        "memory/2026-02-10.md": f"# Notes\n\n{longer}",
    }
    folder = write_files(tmp_path / "workspace", files)
    bring(vault, folder)
    new = f"# Notes\n\n<!-- {FACT} -->\n\n- {FACT}\n- Sings tenor\n"
    write_files(folder, {"memory/2026-02-11.md": new})
    chosen = set(saying(vault, FACT).memory_ids) - set(saying(vault, "boat").memory_ids)
    looked = forget_and_look(vault, Target(tuple(chosen)))
    [stays] = planned(vault, looked).stays
    assert stays.startswith("memory/2026-02-10.md, line 3, within a memory")

    [report] = removed(vault, looked).reports

    assert contents(folder) == {
        "MEMORY.md": b"# Memory\n\n- Rows on Sundays\n",
        "memory/2026-02-10.md": files["memory/2026-02-10.md"].encode(),
        "memory/2026-02-11.md": b"# Notes\n\n<!-- ... -->\n\n- Sings tenor\n",
    }
    assert (report.check.state, report.check.before, report.check.found) == ("holds", 4, 1)
    assert not report.removable


@pytest.mark.parametrize(
    ("encoding", "end"), [("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("cp1252", "\r")]
)
def test_encoding_mark_line_ends_and_permissions_are_kept(vault, tmp_path, encoding, end):
    def saved(*lines):
        return end.join(lines).encode(encoding)

    path = tmp_path / "CLAUDE.md"
    path.write_bytes(saved(f"- {FACT}", "- Prefers crème brûlée to gâteau"))
    path.chmod(0o664)
    mode = path.stat().st_mode
    bring(vault, path)
    removed(vault, forget_saying(vault, FACT))
    assert path.read_bytes() == saved("- Prefers crème brûlée to gâteau")
    assert stat.S_IMODE(path.stat().st_mode) == stat.S_IMODE(mode)


def test_a_file_that_instructions_take_in_is_changed_too(vault, tmp_path):
    files = {"CLAUDE.md": "- Use tabs everywhere\n\n@docs/me.md\n", "docs/me.md": f"- {FACT}\n"}
    folder = write_files(tmp_path / "project", files)
    bring(vault, folder / "CLAUDE.md")
    assert removed(vault, forget_saying(vault, FACT)).reports[0].check.state == "removed"
    assert contents(folder) == {"CLAUDE.md": files["CLAUDE.md"].encode(), "docs/me.md": b""}


@posix_only
def test_a_link_is_followed_only_to_the_file_that_was_shown(vault, tmp_path):
    text = f"- {FACT}\n"
    folder = write_files(tmp_path / "project", {"AGENTS.md": text, "other.md": text})
    link = folder / "CLAUDE.md"
    link.symlink_to("AGENTS.md")
    bring(vault, link)
    looked = forget_saying(vault, FACT)
    shown = planned(vault, looked)
    assert [change.file.real.name for change in shown.changes] == ["AGENTS.md"]

    link.unlink()
    link.symlink_to("other.md")
    with pytest.raises(SourceChangedError):
        remove(vault, looked.receipt, shown)
    assert removed(vault, looked).reports[0].check.state is SourceState.REMOVED
    assert link.is_symlink()
    assert contents(folder) == {"AGENTS.md": text.encode(), "CLAUDE.md": b"", "other.md": b""}


RELATION = '{"type":"relation","from":"Ida","to":"Bo","relationType":"sails_with"}\n'


@pytest.fixture
def graph(vault, tmp_path):
    path = tmp_path / "memory.jsonl"
    path.write_text(RELATION + graph_file(Ida=["Rows in the café’s boat", FACT], Bo=[FACT]))
    bring(vault, path)
    return path


def test_an_observation_goes_and_the_same_words_about_another_stay(vault, graph):
    ida = find_entity(vault, "Ida").id
    with vault.read() as tx:
        alike = tx.memories.get(saying(vault, FACT).memory_ids).values()
    looked = forget_and_look(vault, Target(tuple(m.id for m in alike if m.subject_id == ida)))
    assert "may write it back" in " ".join(planned(vault, looked).cautions)
    assert removed(vault, looked).reports[0].check.state is SourceState.REMOVED
    assert graph.read_text() == RELATION + graph_file(Ida=["Rows in the café’s boat"], Bo=[FACT])


def test_a_relation_goes_alone(vault, graph):
    before = graph.read_text()
    removed(vault, forget_saying(vault, "sails with"))
    assert graph.read_text() == before.removeprefix(RELATION)


@pytest.mark.parametrize("later", [False, True])
def test_a_forgotten_person_goes_with_all_that_the_file_says_of_them(vault, graph, later):
    graph.write_text(graph.read_text().replace('["Rows', '["Is new here", "Rows'))
    looked = forget_and_look(vault, Target(entity_ids=(find_entity(vault, "Ida").id,)))
    removal = plan_removal(vault, looked.receipt, None if later else looked.trail)
    assert "takes along 1 memory that you did not forget" in " ".join(removal.cautions)
    assert remove(vault, looked.receipt, removal).reports[0].check.state is SourceState.REMOVED
    assert graph.read_text() == graph_file(Bo=[FACT])


@settings(max_examples=60)
@given(
    st.lists(st.tuples(st.text(min_size=1).filter(str.isprintable), st.booleans()), max_size=5),
    st.sampled_from([(",", ":"), (", ", ": "), (" , ", " : ")]),
    st.booleans(),
)
def test_cutting_observations_gives_the_line_as_if_they_never_were(said, separators, ascii_):
    def line(observations):
        record = {"name": '"observations":[', "observations": observations, "more": ["x"]}
        return json.dumps(record, separators=separators, ensure_ascii=ascii_) + "\r\n"

    doomed = {text.strip() for text, goes in said if goes}
    every = [text for text, _ in said]
    kept = [text for text in every if text.strip() not in doomed]
    assert without_observations(line(every), doomed) == line(kept)
