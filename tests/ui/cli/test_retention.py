import pytest

from tests.support.commands import run
from tests.support.timed import Terminal, ids_in

FOR_EVER = {"expired": None, "retired": None, "replaced": None}


@pytest.fixture
def memlens(vault, monkeypatch):
    return Terminal(vault, monkeypatch)


@pytest.fixture
def retired(memlens):
    memory = memlens.add("The boiler is serviced by Quillon")
    memlens("retire", memory)
    return memory


def test_a_limit_is_previewed_confirmed_and_applied_at_once(memlens, vault, retired, monkeypatch):
    current = memlens.add("Keeps bees")
    memlens.set_clock("2027-05-05T12:00")
    change = ("retention", "set", "--retired", "6", "--replaced", "24")
    assert ids_in(memlens(*change, "--dry-run")) == [retired]
    assert run(vault, *change).json["error"]["code"] == "not_confirmed"
    monkeypatch.setattr("ui.cli.console.can_ask", lambda: True)
    declined = run(vault, *change, plain=True, typed=b"n\n")
    assert (declined.code, "Quillon" in declined.err) == (1, True)
    assert memlens("retention")["limits"] == FOR_EVER
    assert memlens.ids("list", "--status=all") == [current, retired]

    agreed = run(vault, *change, plain=True, typed=b"y\n")
    assert (agreed.code, "Verified: No copy is left" in agreed.out) == (0, True)
    assert memlens.ids("list", "--status=all") == [current]
    assert "Retired memories are erased after 6 months." in memlens.text("retention")
    lifted = memlens("retention", "set", "--retired", "never")
    assert (lifted["limits"], lifted["receipt"]) == (FOR_EVER | {"replaced": 24}, None)


def test_erasing_on_the_way_to_another_command_is_said_once(memlens, vault, retired):
    assert memlens("retention", "set", "--retired=1", "--yes")["receipt"] is None
    memlens.set_clock("2026-11-06T12:00")
    first = run(vault, "entity", "add", "Ida")
    assert first.json["name"] == "Ida"
    assert first.err == "Erased 1 memory older than your limit: see “memlens receipt 1”.\n"
    memlens.set_clock("2026-11-06T12:10")
    assert run(vault, "entity", "add", "Bo").err == ""
    assert memlens("receipt", "1")["verified"]


@pytest.mark.parametrize("on_unlocking", [True, False])
def test_run_prints_the_receipt(memlens, retired, on_unlocking):
    memlens("retention", "set", "--retired=1", "--yes")
    if not on_unlocking:
        memlens.set_clock("2026-11-05T09:00")
        assert memlens.ids("retention") == []
        memlens.set_clock("2026-11-05T15:00")
        assert memlens.ids("retention") == [retired]
    memlens.set_clock("2026-11-05T14:00")
    receipt = memlens("retention", "run")["receipt"]
    assert (receipt["verified"], receipt["memories"], receipt["number"]) == (True, 1, 1)
    memlens.set_clock("2026-11-05T15:00")
    assert "Nothing was due" in memlens.text("retention", "run")


@pytest.mark.parametrize("options", [[], ["--expired=0"], ["--retired=1201"], ["--replaced=soon"]])
def test_a_limit_that_cannot_be_read_is_wrong_usage(vault, options):
    assert run(vault, "retention", "set", *options, "--yes").code == 2
