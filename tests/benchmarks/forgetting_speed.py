"""Times forgetting beside backups: python -m tests.benchmarks.forgetting_speed [MEMORIES]"""

import os
import sys
import tempfile
import time
from pathlib import Path

from app.forgetting.erase import forget
from app.forgetting.recheck import check_again
from app.forgetting.replay import replay_missed_erasures
from app.forgetting.target import Target
from app.forgetting.verify import find_phrase
from app.progress import Progress
from app.search.browse import Selection, browse
from tests.benchmarks.vault_speed import filled_vault
from tests.support.old_copies import backed_up, counts, put_back, saved_elsewhere

BACKUPS = 5


def timed(name, work):
    """The processor's time includes the child that reads the files."""
    start, used = time.perf_counter(), sum(os.times()[:4])
    result = work()
    seconds, used = time.perf_counter() - start, sum(os.times()[:4]) - used
    print(f"{name:40} {seconds:6.1f} s {used:6.1f} s of CPU", flush=True)
    return result


def measure(folder, count):
    with filled_vault(folder, count) as vault:
        ids, older = browse(vault, Selection()).ids, saved_elsewhere(vault)
        print(f"A backup has {older.stat().st_size / 1e6:.0f} MB")
        for backups in (0, BACKUPS):
            for _ in range(backups):
                backed_up(vault)
            target = Target((ids[backups],))
            receipt = timed(f"Forget one, {backups} backups", lambda t=target: forget(vault, t))
            assert receipt.verified, receipt.reason
            assert not backups or counts(receipt) == (backups, 0)
            timed("  Check again", lambda r=receipt: check_again(vault, r.id))
            timed("  Find a phrase", lambda: find_phrase(vault, "nowhere to be found"))
        with put_back(vault, older) as restored:
            assert timed("Replay", lambda: replay_missed_erasures(restored, Progress())).verified


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        measure(Path(scratch), int(sys.argv[1]) if sys.argv[1:] else 20_000)
