import json

import pytest

from app.agents.registry import Access, set_access
from app.audit.auditing import audit_vault
from app.audit.findings import Remedy
from app.backups.listing import list_backups
from app.beliefs.lifecycle import retire
from app.forgetting.erase import forget
from app.forgetting.retention import set_retention
from app.forgetting.target import Target
from app.progress import Progress
from app.review.rules import set_rule
from app.selection.synthesis.setting import use_model
from app.vocabulary import Rule, Setting, Status
from tests.support.audits import fill_with_markers
from tests.support.commands import run
from tests.support.timed import Terminal
from tests.support.vaults import add, at_stage, pass_time, sql


@pytest.fixture
def memlens(vault, monkeypatch):
    return Terminal(vault, monkeypatch)


def by_code(result):
    return {one["code"]: one for one in result.json["findings"]}


def test_a_problem_gives_status_1_and_its_command_fixes_it(memlens, vault):
    memlens.add("Ida keeps bees", "--person", "Ida")
    memlens("agent", "add", "Scout", "--all")
    first = memlens("audit")
    assert (first["ok"], first["stored"]["memories"], first["report"]) == (True, 1, None)
    assert [(one["name"], one["can_read"]) for one in first["agents"]] == [("Scout", 1)]
    assert "bees" not in json.dumps(first)
    memlens("consent", "Ida", "never-store")
    result, text = run(vault, "audit"), run(vault, "audit", plain=True)
    assert (result.code, result.json["ok"], text.code) == (1, False, 1)
    fix = by_code(result)["never_store_held"]["fix"]
    assert text.out.splitlines()[-1].endswith(fix)
    memlens(*fix.split()[1:], "--yes")
    assert memlens("audit")["ok"]


def test_it_neither_erases_what_is_past_a_limit_nor_backs_up(memlens, vault):
    retire(vault, [add(vault, "The old gate was green")])
    set_retention(vault, {Status.RETIRED: 1})
    memlens.set_clock("2027-01-05T12:00")
    for _ in range(2):
        found = by_code(run(vault, "audit"))
        assert {"retention_overdue", "no_recent_backup"} <= found.keys()
    assert list_backups(vault.folder.path) == []
    memlens(*found["retention_overdue"]["fix"].split()[1:])
    assert memlens("audit")["ok"]


def test_the_command_of_every_fix_runs(memlens, vault, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    agent = fill_with_markers(vault, tmp_path)
    set_access(vault, agent.id, Access(personal=True, sensitive=True, conversations=True))
    set_rule(vault, Rule.GOSSIP, Setting.ALLOW)
    use_model(vault, "https://models.invalid", "small", may_leave=True)
    doomed = Target((add(vault, "The gate is green"),))
    forget(vault, doomed, at_stage("Checking the tables", Progress.cancel))
    (tmp_path / "Brambleworth" / "export.json").unlink()
    sql(vault, "DELETE FROM summary_lines")
    sql(vault, "UPDATE activity SET count = 7 WHERE seq = 1")
    pass_time(vault, days=800)
    audit = audit_vault(vault)
    cases = [one.as_case() for one in (*audit.survey.subjects, *audit.survey.agents)]
    cases += [case for one in audit.findings for case in one.cases]
    fixes = {fix.remedy: fix for one in (*cases, *audit.findings) for fix in one.fixes}
    assert set(Remedy) - fixes.keys() == {Remedy.REPLAY, Remedy.OPEN_DOCTOR}
    asking = (Remedy.DELETE_COPY, Remedy.FORGET_MEMORIES, Remedy.FORGET_PERSON)
    for remedy in sorted(fixes, key=lambda one: asking.index(one) if one in asking else -1):
        result = run(vault, *fixes[remedy].command.split()[1:], *["--yes"] * (remedy in asking))
        assert "error" not in result.json, remedy
        if remedy is Remedy.REBUILD:
            assert "derived_missing" not in by_code(run(vault, "audit"))


def test_long_lists_are_cut_unless_all_are_asked_for(memlens, vault):
    for name in ("Ida", "Bo", "Cyr", "Dag", "Eli", "Zoltan"):
        add(vault, f"{name} sails", name)
    assert "Zoltan" not in memlens.text("audit")
    assert "And 1 more" in memlens.text("audit")
    assert "Zoltan" in memlens.text("audit", "--all")


def test_the_report_has_names_only_when_asked(memlens, tmp_path):
    memlens.add("Ida keeps bees", "--person", "Ida")
    path = tmp_path / "audit.html"
    assert memlens("audit", "--report", path)["report"] == str(path)
    assert "Ida" not in path.read_text("utf-8")
    memlens("audit", "--report", path, "--contents")
    assert "Ida keeps bees" in path.read_text("utf-8")


@pytest.mark.parametrize(
    "names", [("--subject", "Quillon", "Ida"), ("--subject", "Quillon", "--subject", "Ida")]
)
def test_several_names_follow_one_flag_or_each_its_own(memlens, vault, names):
    assert memlens("audit", *names)["findings"] == []
    memlens.add("Ida keeps bees", "--person", "Ida")
    result = run(vault, "audit", *names)
    assert (result.code, result.json["ok"]) == (1, False)
    assert result.json["findings"]


def test_a_subject_report_can_leave_the_names_out(memlens, tmp_path):
    path = tmp_path / "gone.html"
    options = ("--case", "DSR-41", "--report", path, "--without-names")
    said = memlens.text("audit", "--subject", "Quillon", *options)
    assert "DSR-41" in path.read_text("utf-8")
    assert "Quillon" not in said + path.read_text("utf-8")


@pytest.mark.parametrize(
    "arguments",
    [("Ida",), ("--case", "1"), ("--contents",), ("--subject",), ("--subject", "Ida", "--all")],
)
def test_options_that_do_not_go_together_are_wrong_usage(vault, arguments):
    assert run(vault, "audit", *arguments).code == 2


def test_copies_are_listed_deleted_after_a_yes_and_unlisted(memlens, vault, tmp_path):
    memlens.add("The gate is green")
    one, other = tmp_path / "one.json", tmp_path / "other.json"
    for path in (one, other):
        memlens("export", path)
    other.unlink()
    assert [each["presence"] for each in memlens("copies")["copies"]] == ["gone", "on_disk"]
    assert run(vault, "copies", "delete", one).json["error"]["code"] == "not_confirmed"
    assert one.exists()
    memlens("copies", "delete", one, "--yes")
    memlens("copies", "unlist", other)
    assert not one.exists()
    assert memlens.text("copies") == "No copy is on the list.\n"
