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
