"""Imports the memories through the gate, into the vault that the other steps use."""

from app.exchange.importing import ImportOptions, import_file, load_file
from app.vault import create_vault
from tests.benchmarks.realistic import write_rows
from tests.benchmarks.side_by_side.bench import timed
from tests.support.vaults import PASSPHRASE


def measure(bench):
    write_rows(path := bench.folder / "rows.jsonl", bench.size)
    with create_vault(bench.vault, PASSPHRASE)[0] as vault:
        spent, report = timed(lambda: import_file(vault, load_file(path), ImportOptions()))
    assert report.memories - report.pending >= 0.99 * bench.size, "Too few passed the gate."
    bench.record("import", [spent])
    bench.record("import, for each 1,000", [spent / bench.size * 1000])
    bench.record("size of the database", [vault.folder.database.stat().st_size / 1e6], "MB")
    bench.record_peak("import")
