import pytest

from tests.support.commands import run
from tests.support.service import DirectAgent
from tests.support.vaults import add, sql


def test_it_lists_and_filters(vault):
    rye = add(vault, "Likes rye", "Mira", project="Cedar")
    add(vault, "Likes oats", "Tomas")
    DirectAgent(vault).recalled("rye")
    found = run(vault, "activity", "--by", "helper", "--kind", "read", "--person", "Mira").json
    assert [(one["sentence"], one["action"], one["memory_ids"]) for one in found["entries"]] == [
        ("Helper read “Likes rye”", "read", [rye])
    ]
    assert not found["more"]

    options = ("--by", "You", "--kind", "added", "--since", "2020-01-01", "--limit", 1)
    shown = run(vault, "activity", *options, plain=True)
    assert shown.out.splitlines()[1].endswith("You added “Likes oats”")
    assert "older entries" in shown.err
    assert run(vault, "activity", "--project", "Mira").json["error"]["code"] == "not_found"


def test_the_check_fails_on_a_lost_head_and_on_a_break(vault):
    for grain in ("rye", "oats", "spelt"):
        add(vault, f"Likes {grain}")
    first = run(vault, "activity", "--check")
    assert (first.code, first.json["ok"]) == (0, True)

    sql(vault, "DELETE FROM activity WHERE seq > 2")
    cut = run(vault, "activity", "--check", "--head", first.json["head"])
    assert (cut.code, cut.json["ok"], cut.json["broken_at"]) == (1, False, None)

    sql(vault, "UPDATE activity SET actor = 'memlens' WHERE seq = 2")
    broken = run(vault, "activity", "--check", plain=True)
    assert broken.code == 1
    assert "breaks at entry 2" in broken.out
    assert "whoever has the key" in broken.out


@pytest.mark.parametrize(
    "options",
    [("--check", "--by", "you"), ("--head", "abc"), ("--kind", "x"), ("--limit", "-1")],
)
def test_wrong_usage(vault, options):
    assert run(vault, "activity", *options).code == 2
