from tests.support.brief_files import RULE, Index
from tests.support.commands import run


def test_another_process_follows_checks_and_stops_the_file(vault, tmp_path):
    index = Index(vault, tmp_path / "work")
    index.change(f"- {RULE}\n", "")

    assert run(vault, "retire", index.fact).code == 0
    assert "launch" not in index.text
    [listed] = run(vault, "index-file", "list", "--project", "Cedar").json["files"]
    assert (listed["path"], listed["waiting"], listed["trouble"]) == (str(index.path), 1, None)
    assert run(vault, "index-file", "put-back", index.path.parent).json["put_back"] == 1
    assert RULE in run(vault, "index-file", "show", "cedar", plain=True).out

    index.path.unlink()
    checked = run(vault, "index-file", "check", plain=True)
    assert checked.code == 1 and "deleted or moved" in checked.out
    assert run(vault, "index-file", "stop", index.path, "--remove").json["removed"]
    assert "No brief is written" in run(vault, "index-file", "stop", "Cedar", plain=True).err


def test_check_counts_refused_lines_for_as_long_as_they_are_in_the_file(vault, tmp_path):
    index = Index(vault, tmp_path / "work")
    index.change(f"- {RULE}\n", f"- {RULE}\n- Lars Holm has leukaemia\n- Covers are matt\n")
    index.append("The router password is Tq7!marsh-Wader92\n")

    told = run(vault, "index-file", "check", plain=True).out
    assert "2 lines written by hand out of the inbox" in told
    assert "1 with a password or key and 1 about health" in told
    assert "Lars" not in told and "Tq7" not in told
    index.add("The printer is in Aarhus")
    [listed] = run(vault, "index-file", "list").json["files"]
    assert (listed["refused"], listed["waiting"]) == ({"secret": 1, "health": 1}, 1)

    index.change("- Lars Holm has leukaemia\n", "")
    assert index.check().refused == {"secret": 1}
