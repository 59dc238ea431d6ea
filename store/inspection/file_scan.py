"""The child process that reads a vault's files.

Closing any handle on a live database drops its process's POSIX locks, so the process that has
the vault open must never read these files itself. The request comes on standard input, as it
holds the key; each line of output is a JSON progress report, and the last is the result.
"""

import json
import sys
from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import Any

from store.inspection import file_format
from store.inspection.decryption import (
    PAGE_BYTES,
    PageCipher,
    PageFile,
    Pages,
    log_transactions,
    page_file,
)
from store.inspection.page_scan import PageScan
from store.inspection.places import Place
from store.inspection.values import Judge
from store.needles import Matcher, Needles
from store.squashing import squash_with_arrays

_REPORT_EVERY = 1000
_SETS = ("phrases", "words", "kept", "vectors")
_CHUNK_BYTES = 2**22
_CHUNK_OVERLAP_BYTES = 2**17


class FileScan:
    def __init__(self, request: dict[str, Any]) -> None:
        self._key = bytes.fromhex(request["key"])
        sets = {name: frozenset(request[name]) for name in _SETS}
        self._judge = Judge(Matcher(Needles(**sets, signs=request["signs"])), request["own_values"])
        self._authenticate = request.get("authenticate", True)
        self._done = self._total = 0
        self.counts: Counter[Place] = Counter()
        self.unreadable_pages = 0
        self.unwiped_free_pages = 0

    def scan_database(self, path: Path) -> None:
        with page_file(path) as pages:
            self._scan_database(path, PageCipher(self._key, pages.start()), pages)

    def _scan_database(self, path: Path, cipher: PageCipher, pages: Pages) -> None:
        if self._authenticate:
            self.unreadable_pages = cipher.authenticity(pages)[False]
        scan = PageScan(cipher, self._judge, pages)
        trunks, leaves = file_format.free_pages(scan.read)
        self.unwiped_free_pages = sum(bool((scan.read(one) or b"").strip(b"\0")) for one in leaves)
        self._total += len(pages)
        for number, in_cell in scan.findings(self._tick):
            in_use = in_cell and number not in trunks and number not in leaves
            self.counts[Place.DATABASE_PAGES if in_use else Place.FREE_PAGES] += 1
        self.counts[Place.WAL] += self._scan_log(path, cipher, pages)

    def scan_other(self, path: Path) -> None:
        """A copy of the database is decrypted; anything else is read as it is."""
        with path.open("rb") as stream:
            start = stream.read(PAGE_BYTES)
            cipher = PageCipher(self._key, start)
            if len(start) == PAGE_BYTES and cipher.is_authentic(1, start):
                pages = PageFile(stream)
                self._total += len(pages)
                found = any(PageScan(cipher, self._judge, pages).findings(self._tick))
                self.counts[Place.OTHER_FILES] += found or self._scan_log(path, cipher, pages) > 0
                return
            chunk = start
            while not self._judge.in_bytes(chunk):
                if not (more := stream.read(_CHUNK_BYTES)):
                    return
                chunk = chunk[-_CHUNK_OVERLAP_BYTES:] + more
            self.counts[Place.OTHER_FILES] += 1

    def _scan_log(self, database: Path, cipher: PageCipher, pages: Pages) -> int:
        log = database.with_name(f"{database.name}-wal")
        content = log.read_bytes() if log.exists() else b""
        self._total += len(content) // PAGE_BYTES
        found, logged = 0, dict[int, memoryview]()
        for written in log_transactions(content):
            scan = PageScan(cipher, self._judge, written, pages, logged)
            found += len({number for number, _ in scan.findings(self._tick)})
            logged.update(written)
        return found

    def _tick(self) -> None:
        self._done += 1
        if self._done % _REPORT_EVERY == 0:
            _say({"done": min(self._done, self._total), "total": self._total})


def _say(message: dict[str, Any]) -> None:
    print(json.dumps(message), flush=True)


def main() -> None:
    if "--early" in sys.argv:
        # Loads what a large scan needs, while the request is being worked out.
        squash_with_arrays([b"start"])
    request = json.load(sys.stdin)
    scan = FileScan(request)
    scan.scan_database(Path(request["database"]))
    for other in request["other_files"]:
        # A backup that is being taken changes its name when it is whole.
        with suppress(FileNotFoundError):
            scan.scan_other(Path(other))
    _say(
        {
            "counts": scan.counts,
            "unreadable_pages": scan.unreadable_pages,
            "unwiped_free_pages": scan.unwiped_free_pages,
        }
    )


if __name__ == "__main__":
    main()
