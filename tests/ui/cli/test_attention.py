import pytest

from app.attention import comparing
from tests.support.attention import conflict, duplicate, imported, old
from tests.support.commands import run
from tests.support.timed import Terminal, ids_in
from tests.support.vaults import add


@pytest.fixture
def terminal(vault, monkeypatch):
    return Terminal(vault, monkeypatch)


def test_look_lists_each_item_and_how_to_settle_it(vault, terminal):
    assert terminal.text("look") == "Nothing needs a look.\n"
    rivals, twins = conflict(vault), duplicate(vault)
    faded = old(vault, 800, "Rows \x1b[2J daily", "Tomas Brandt")
    add(vault, "Cycles", "Thomas Brandt")
    found = terminal("look")
    clash, twin, names, fading = found["items"]
    assert [one["reason"] for one in found["items"]] == [
        *("conflict", "duplicate", "namesake", "fading")
    ]
    assert [tuple(ids_in(one)) for one in (clash, twin, fading)] == [rivals, twins, (faded,)]
    assert [one["name"] for one in names["entities"]] == ["Tomas Brandt", "Thomas Brandt"]
    assert terminal("look", "--reason", "fading") == {"items": [fading], "uncompared": 0}
    text = terminal.text("look")
    assert all(part in text for part in (*rivals, "settle ID ID", "tell-apart", "confirm ID"))
    assert "\x1b" not in text


def test_look_says_what_is_not_compared(vault, terminal, tmp_path, monkeypatch):
    monkeypatch.setattr(comparing, "FEW", 5)
    rows = [{"statement": f"The database is Postgres {n}"} for n in (16, 17)]
    imported(vault, tmp_path, rows + [{"statement": "Rows", "person": name} for name in "ABCDEFG"])
    result = run(vault, "look")
    assert result.json == {"items": [], "uncompared": 4}
    assert "4 memories" in result.err
    found = terminal("look", "--compare-all")
    assert (len(found["items"]), found["uncompared"]) == (1, 0)


@pytest.mark.parametrize(
    ("make", "way", "field", "expected"),
    [
        (conflict, ["--keep"], "status", ["current", "superseded"]),
        (conflict, ["--neither"], "status", ["retired", "retired"]),
        (conflict, ["--both"], "status", ["current", "current"]),
        (conflict, ["--projects", "Heron", ""], "project", ["Heron", None]),
        (duplicate, ["--keep"], "status", ["current", "superseded"]),
        (duplicate, ["--both"], "status", ["current", "current"]),
    ],
)
def test_settle_and_undo(vault, terminal, make, way, field, expected):
    first, second = make(vault)
    kept = [second[:8]] if way == ["--keep"] else []
    settled = terminal("settle", first[:6], second, *way, *kept)
    assert [one[field] for one in settled["memories"]] == expected
    assert not any(one["disputed"] for one in settled["memories"])
    assert ids_in(settled) == ([second, first] if kept else [first, second])
    assert terminal("look")["items"] == []
    terminal("undo")
    assert [ids_in(item) for item in terminal("look")["items"]] == [[first, second]]


def test_tell_apart_and_later(vault, terminal):
    faded = old(vault, 800, "Rows", "Tomas Brandt")
    add(vault, "Cycles", "Thomas Brandt")
    assert len(terminal("tell-apart", "Tomas Brandt", "thomas brandt")["entities"]) == 2
    assert "for 3 days" in terminal.text("later", faded, "--days", 3)
    assert terminal("look")["items"] == []
    terminal.set_clock("2026-10-09T12:00Z")
    assert [ids_in(item) for item in terminal("look")["items"]] == [[faded]]


@pytest.mark.usefixtures("terminal")
def test_bad_input(vault):
    pair, other = conflict(vault), add(vault, "The boiler is old")
    for code, *arguments in [
        ("usage", "settle", *pair),
        ("usage", "settle", *pair, "--both", "--neither"),
        ("usage", "look", "--reason", "dusty"),
        ("invalid_input", "settle", *pair, "--keep", other),
        ("not_found", "settle", *pair, "--keep", ""),
        ("invalid_input", "settle", *pair, "--projects", "", " "),
        ("not_found", "tell-apart", "Cedar", "Nobody"),
        ("invalid_input", "later", other, "--days", 0),
    ]:
        assert run(vault, *arguments).json["error"]["code"] == code, arguments
