"""Forgetting an imported file takes all that came from it, also while the indexes are rebuilt."""

import threading
from concurrent.futures import ThreadPoolExecutor

from app.doctor.derived import check_derived, rebuild_derived
from app.progress import Progress
from tests.support.commands import run
from tests.support.vaults import add, decrypted_bytes, import_rows, statements, summary


def test_the_rebuild_brings_nothing_back(vault, tmp_path):
    add(vault, "Ida plays the oboe", "Ida")
    path = tmp_path / "berths.jsonl"
    rows = [
        {"statement": f"Berth {n} at Quenby needs dredging", "person": "Ida"} for n in range(30)
    ]
    import_rows(vault, path, rows)
    assert "Quenby" in summary(vault, "Ida")
    started, forgotten = threading.Event(), threading.Event()

    def midway(*_):
        if not started.is_set():
            started.set()
            # It has read the old rows. A forgetting that did not wait its turn would end now.
            forgotten.wait(2)

    with ThreadPoolExecutor(1) as pool:
        rebuilding = pool.submit(rebuild_derived, vault, Progress(midway))
        assert started.wait(60)
        receipt = run(vault, "forget", "--source", str(path), "--yes").json
        forgotten.set()
        rebuilding.result()

    assert (receipt["verified"], receipt["memories"]) == (True, 30)
    assert statements(vault) == ["Ida plays the oboe"]
    assert "Quenby" not in summary(vault, "Ida")
    assert not any(word in decrypted_bytes(vault) for word in (b"quenby", b"dredg"))
    assert [one for one in check_derived(vault) if one.stray or one.missing] == []
