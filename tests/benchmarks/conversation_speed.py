"""Times importing, searching and forgetting conversations.

python -m tests.benchmarks.conversation_speed CONVERSATIONS.jsonl [COPIES]
"""

import json
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from app.conversations.searching import search_messages
from app.forgetting.erase import forget
from app.forgetting.target import Target
from app.vault import create_vault
from tests.support.talks import cards, import_path, write_talks
from tests.support.vaults import PASSPHRASE

QUERIES = ("birthday present", "how long was the trip", "budget for the kitchen", "you", "zebra")


def timed(work):
    start = time.perf_counter()
    return work(), time.perf_counter() - start


def main(source, copies="1"):
    talks = [json.loads(line) for line in Path(source).read_bytes().splitlines()]
    many = (one | {"id": f"{copy}-{one['id']}"} for copy in range(int(copies)) for one in talks)
    with tempfile.TemporaryDirectory() as folder:
        path = write_talks(Path(folder, "talks.jsonl"), *many)
        vault, _ = create_vault(Path(folder, "vault"), PASSPHRASE)
        with vault:
            report, seconds = timed(lambda: import_path(vault, path))
            size = f"{path.stat().st_size / 1e6:.0f} MB, {report.messages:,} messages"
            print(f"Import ({size}, {report.memories} cards): {seconds:.1f} s")
            searches = [timed(lambda q=q: search_messages(vault, q, limit=10))[1] for q in QUERIES]
            print(f"Search: median {median(searches):.3f} s, slowest {max(searches):.3f} s")
            receipt, seconds = timed(lambda: forget(vault, Target((cards(vault)[0].id,))))
            print(f"Forget one card: {seconds:.1f} s, {receipt.status}")


if __name__ == "__main__":
    main(*sys.argv[1:])
