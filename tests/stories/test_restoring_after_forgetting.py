"""Restore an older backup, or import the same file again: what was forgotten stays gone."""

import json

import pytest

from tests.support.backups import reopened
from tests.support.commands import run
from tests.support.vaults import decrypted_bytes, statements

ROWS = [
    {"statement": "Keeps a harpsichord in the attic", "person": "Ida Voss"},
    {"statement": "Cycles to work", "person": "Bo Lind"},
]


@pytest.mark.parametrize("kept", ["in the vault", "elsewhere"])
def test_a_forgotten_person_stays_gone_and_the_owner_is_told(vault, tmp_path, kept):
    vault.close()
    (source := tmp_path / "people.json").write_text(json.dumps(ROWS))
    run(vault, "import", source)
    place = [tmp_path / "last week"] if kept == "elsewhere" else []
    backup = run(vault, "backup", *place).json["path"]
    receipt = run(vault, "forget", "--person", "Ida Voss", "--yes").json
    assert receipt["verified"]
    assert ("You saved 1 backup" in " ".join(receipt["beyond_reach"])) == bool(place)

    told = run(vault, "restore", backup, "--yes", plain=True).out
    assert "What you had forgotten stays forgotten" in told
    assert ("now erased again: see receipt 2" in told) == bool(place)
    assert "forgotten" in run(vault, "import", source, plain=True).out
    with reopened(vault) as again:
        assert statements(again) == ["Cycles to work"]
        assert not any(word in decrypted_bytes(again) for word in (b"harpsichord", b"voss"))
    assert run(vault, "verify", "--text", "harpsichord").json["verified"]
