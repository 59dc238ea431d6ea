import pytest

from store.errors import DamagedVaultError


def test_a_line_cut_off_by_a_crash_is_dropped_and_the_rest_stays(vault):
    vault.ledger.append("note", {"n": 1})
    whole = vault.folder.ledger.read_bytes()
    vault.folder.ledger.write_bytes(whole + whole[:20])
    assert vault.ledger.entries("note") == [{"n": 1}]
    vault.ledger.append("note", {"n": 2})
    assert vault.ledger.entries("note") == [{"n": 1}, {"n": 2}]


def test_an_altered_line_is_damage(vault):
    vault.ledger.append("note", {"n": 1})
    vault.folder.ledger.write_bytes(b"AAAA" + vault.folder.ledger.read_bytes()[4:])
    with pytest.raises(DamagedVaultError, match="record of what was forgotten"):
        vault.ledger.entries("note")
