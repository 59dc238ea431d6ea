"""Decrypts and searches a backup. Nothing has it open, so this needs no child process."""

from collections.abc import Callable, Collection
from contextlib import closing, suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from sqlcipher3 import dbapi2

from store.database_files import log_of, uri_of
from store.inspection.decryption import PAGE_BYTES, PageCipher, Pages, log_transactions, page_file
from store.inspection.page_scan import PageScan
from store.inspection.values import Judge
from store.needles import Matcher, Needles

_REPORT_EVERY = 500


@dataclass(frozen=True, slots=True)
class BackupFindings:
    holds: bool
    # False when a page could not be decrypted, so that finding nothing proves nothing.
    readable: bool


def scan_backup(
    path: Path,
    key: bytes,
    needles: Needles,
    own_values: Collection[str],
    report: Callable[[int, int], None],
) -> BackupFindings:
    """Every page, in any version of the schema, and a log that lies beside it."""
    with page_file(path) as pages:
        cipher, log = PageCipher(key, pages.start()), log_of(path)
        authentic = cipher.authenticity(pages)
        readable = set(authentic) == {True} and not pages.size % PAGE_BYTES
        if not (needles.phrases or needles.words or needles.signs or needles.vectors):
            return BackupFindings(holds=False, readable=readable)
        judge = Judge(Matcher(needles), {*own_values, *_schema_of(path, key)})
        # It may be plain text. If only its salt is lost, no page is authentic but all decrypt.
        if not authentic[True] and judge.in_bytes(path.read_bytes()):
            return BackupFindings(holds=True, readable=False)
        done = count(1)

        def tick() -> None:
            if (number := next(done)) % _REPORT_EVERY == 0:
                report(min(number, len(pages)), len(pages))

        logged = log_transactions(log.read_bytes() if log.is_file() else b"")
        layers: list[Pages] = [pages, *logged]
        scans = (PageScan(cipher, judge, one, pages) for one in layers)
        return BackupFindings(any(any(scan.findings(tick)) for scan in scans), readable)


def _schema_of(path: Path, key: bytes) -> set[str]:
    """An older schema is worded differently, and is no more the owner's text than today's."""
    with (
        suppress(dbapi2.Error),
        closing(dbapi2.connect(f"{uri_of(path)}?immutable=1", uri=True)) as connection,
    ):
        connection.execute("PRAGMA cipher_log_level = NONE")
        connection.execute(f"PRAGMA key = \"x'{key.hex()}'\"")
        rows = connection.execute("SELECT name, sql FROM sqlite_master").fetchall()
        rows += connection.execute("SELECT version_num FROM alembic_version").fetchall()
        return {value for row in rows for value in row if value}
    return set()
