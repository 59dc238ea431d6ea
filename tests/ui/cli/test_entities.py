from tests.support.commands import run
from tests.support.vaults import add, statements, view


def test_list(vault):
    add(vault, "Mira plans the launch", "Mira", project="Cedar")
    everyone = run(vault, "entity", "list").json["entities"]
    assert {(one["name"], one["kind"], one["current"]) for one in everyone} == {
        ("Mira", "person", 1),
        ("Cedar", "project", 1),
    }
    heading, row = run(vault, "entity", "list", "--kind", "project", plain=True).out.splitlines()
    assert row.index("Cedar") == heading.index("Name")


def test_show_has_the_summary_and_relations(vault):
    add(vault, "Mira rows on Sundays", "Mira")
    run(vault, "relate", "Mira", "leads", "Cedar", "--object-kind", "project")

    page = run(vault, "entity", "show", "mira").json

    assert "Mira rows on Sundays." in page["summary"]
    assert [one["statement"] for one in page["relations"]] == ["Mira leads Cedar"]
    assert "Cedar (project)" in run(vault, "entity", "show", page["id"], plain=True).out


def test_a_shared_name_needs_its_kind(vault):
    add(vault, "Cedar runs Cedar", "Cedar", project="Cedar")
    assert "could be" in run(vault, "entity", "show", "Cedar").json["error"]["message"]
    assert run(vault, "entity", "show", "Cedar", "--kind", "project").json["kind"] == "project"


def test_add_and_rename(vault):
    added = run(vault, "entity", "add", "Slate", "--kind", "thing", "--alias", "SL").json
    renamed = run(vault, "entity", "rename", "SL", "Slate Ltd", "--new-kind", "organisation").json
    assert (renamed["id"], renamed["kind"]) == (added["id"], "organisation")
    assert (renamed["name"], renamed["aliases"]) == ("Slate Ltd", ["SL", "Slate"])

    same_name = ("entity", "rename", "Slate Ltd", "Slate Ltd")
    assert run(vault, *same_name, "--clear-aliases", "--alias", "S").json["aliases"] == ["S"]


def test_merge_and_unmerge(vault):
    add(vault, "Mira rows on Sundays", "Mira")
    id_ = add(vault, "She plans the launch", "M. Holt")

    merged = run(vault, "entity", "merge", "M. Holt", "Mira").json
    assert (merged["current"], merged["merged"][0]["name"]) == (2, "M. Holt")

    assert run(vault, "entity", "unmerge", "M. Holt").json["current"] == 1
    assert view(vault, id_).subject.name == "M. Holt"


def test_retire_and_reinstate(vault):
    add(vault, "Mira rows on Sundays", "Mira")
    assert run(vault, "entity", "retire", "Mira").json["retired"]
    assert statements(vault) == []
    assert "Mira and 1 memory" in run(vault, "entity", "reinstate", "Mira", plain=True).out
    assert statements(vault) == ["Mira rows on Sundays"]


def test_never_store_keeps_out_someone_who_is_not_yet_known(vault):
    assert run(vault, "consent", "Ida Lund", "agreed").json["error"]["code"] == "not_found"
    assert run(vault, "consent", "Ida Lund", "never-store").json["consent"] == "never_store"
    assert run(vault, "add", "Ida Lund rows", "--keep-sensitive").code == 1
    assert "Never store" in run(vault, "entity", "show", "Ida Lund", plain=True).out
    run(vault, "consent", "Ida Lund", "agreed")
    assert run(vault, "add", "Ida Lund rows").code == 0


def test_the_folders_of_a_project(vault, tmp_path):
    run(vault, "entity", "add", "Cedar", "--kind", "project")
    first, second = (tmp_path.resolve() / name for name in ("one", "two"))
    run(vault, "entity", "folders", "Cedar", "--add", first, "--add", second)
    assert run(vault, "entity", "folders", "Cedar", "--remove", tmp_path).code == 1
    run(vault, "entity", "folders", "Cedar", "--remove", first)
    assert run(vault, "entity", "show", "Cedar").json["folders"] == [str(second)]
    assert str(second) in run(vault, "entity", "show", "Cedar", plain=True).out
