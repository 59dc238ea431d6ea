import pytest

from tests.support.commands import run
from tests.support.forgetting import contents, saying
from tests.support.stores import bring, memory_folder

FACT = "Keeps the spare key under the zeppelin."


@pytest.fixture
def folder(vault, tmp_path):
    folder = memory_folder(tmp_path / "memory", habits=f"{FACT}\n\nRows on Sundays.")
    bring(vault, folder)
    return folder


def test_forget_shows_the_change_and_then_makes_it(vault, folder, tmp_path):
    forget = ("forget", *saying(vault, FACT).memory_ids, "--remove-from-source")
    before = contents(folder)
    assert f"7 - {FACT}" in run(vault, *forget, "--dry-run", plain=True).out
    assert contents(folder) == before

    result = run(vault, *forget, "--yes")

    [detail] = result.json["source_details"]
    assert (result.code, detail["state"], detail["path"]) == (0, "removed", str(folder))
    assert "zeppelin" not in result.out + result.err + (folder / "habits.md").read_text()
    saved = tmp_path / "output.json"
    saved.write_text(result.out)
    assert run(vault, "verify", saved).json["source_details"][0]["state"] == "removed"
    saved.write_text(result.out.replace('"before": 1, "lines"', '"before": 2, "lines"'))
    assert "altered" in run(vault, "verify", saved).json["error"]["message"]


def test_it_can_be_removed_later_from_a_folder_that_has_moved(vault, folder, tmp_path):
    forgotten = run(vault, "forget", *saying(vault, FACT).memory_ids, "--yes", plain=True)
    assert forgotten.code == 0
    assert "habits.md, line 7" in forgotten.out
    assert "memlens receipt 1 --remove-from-source" in forgotten.out

    moved = folder.rename(tmp_path / "moved")
    lost = run(vault, "verify", "1")
    assert (lost.code, lost.json["source_details"][0]["obstacle"]) == (0, "missing")
    remove = ("receipt", "1", "--remove-from-source", "--source-at", moved)
    assert run(vault, *remove).json["error"]["code"] == "not_confirmed"
    [file] = run(vault, *remove, "--dry-run").json["source_removal"]["files"]
    assert file["changes"][0] == {"line": 7, "old": FACT, "new": None}
    assert run(vault, *remove, "--yes").json["source_checks"][0]["state"] == "removed"
    assert FACT not in (moved / "habits.md").read_text()


def test_a_source_that_cannot_be_changed_leaves_the_exit_status_to_the_vault(vault, folder):
    (folder / "habits.md").chmod(0o444)
    result = run(vault, "forget", *saying(vault, FACT).memory_ids, "--remove-from-source", "--yes")
    assert (result.code, result.json["verified"]) == (0, True)
    assert "read-only" in result.json["source_removal"]["problem"]
    assert "not removed from its source" in result.err


def test_a_removal_that_needs_the_words_is_not_suggested_for_later(vault, tmp_path):
    path = tmp_path / "CLAUDE.md"
    path.write_text("- Hides spare keys\n- Use tabs\n")
    bring(vault, path)
    path.write_text("- Use tabs\n\n<!-- Hides spare keys -->\n")
    forgotten = run(vault, "forget", *saying(vault, "keys").memory_ids, "--yes", plain=True)
    for said in (forgotten.out, run(vault, "receipt", "1", plain=True).out):
        assert "--remove-from-source" not in said
        assert "line 3" in said
        assert "only the forgotten words find that place" in said
    refused = run(vault, "receipt", "1", "--remove-from-source", "--yes", plain=True)
    assert "only the words would find" in refused.err
