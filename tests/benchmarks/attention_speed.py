"""Times listing and comparing: python -m tests.benchmarks.attention_speed [MEMORIES]"""

import sys
import tempfile
import time
from pathlib import Path

from app.attention.comparing import compare, compare_few
from app.attention.looking import needs_a_look
from app.attention.settling import put_off
from tests.benchmarks.vault_speed import filled_vault
from tests.support.vaults import pass_time

_SAMPLE = 500


def timed(name, work):
    start = time.process_time()
    result = work()
    print(f"{name:44} {time.process_time() - start:8.3f} s of processor time", flush=True)
    return result


def measure(folder, count):
    with filled_vault(folder, count) as vault:
        timed("List, none old", lambda: needs_a_look(vault))
        pass_time(vault, days=400)
        look = timed("List, all old", lambda: needs_a_look(vault))
        put_off(vault, look.items[-1].ids)
        timed("List again after a change", lambda: needs_a_look(vault))
        compare_few(vault)
        timed("Compare the latest five", lambda: compare_few(vault))
        with vault.read() as tx:
            ids = tx.upkeep.by_subject(tx.upkeep.uncompared(count))[:_SAMPLE]
        timed(f"Compare {len(ids)} in the order of a full run", lambda: compare(vault, ids))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        measure(Path(scratch), int(sys.argv[1]) if sys.argv[1:] else 20_000)
