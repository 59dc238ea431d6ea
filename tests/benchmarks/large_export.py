"""Times `memlens import` on invented ChatGPT exports, and measures its memory. Linux only.

python -m tests.benchmarks.large_export [--zip] [--dry-run] [--undo] MEGABYTES...

The files go to a temporary folder, which needs room for three times the largest size.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path
from typing import NamedTuple

from tests.benchmarks.invented_export import Writer

_LAUNCH = "import sys; from ui.launch import main; sys.exit(main())"
_ROOT = Path(__file__).parents[2]
_REPORT_EVERY_SECONDS = 60


class Run(NamedTuple):
    answer: dict
    processor: float
    wall: float
    peak_megabytes: float

    def __str__(self):
        times = f"processor {self.processor:.1f} s, wall {self.wall:.1f} s"
        return f"{times}, peak RSS {self.peak_megabytes:.0f} MB"


def write_export(path, megabytes):
    writer = Writer()
    if path.suffix == ".zip":
        with (
            zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive,
            archive.open("conversations.json", "w", force_zip64=True) as stream,
        ):
            size = writer.write(stream, megabytes * 1e6)
    else:
        with path.open("wb") as stream:
            size = writer.write(stream, megabytes * 1e6)
    return size, writer.conversations, writer.messages, writer.text_bytes


def memlens(folder, *arguments):
    passphrase = "a passphrase for measuring"
    variables = {name: value for name, value in os.environ.items() if not name.startswith("XDG_")}
    variables |= {"HOME": str(folder), "MEMLENS_VAULT": str(folder / "vault")}
    variables |= {"MEMLENS_PASSPHRASE": passphrase, "MEMLENS_NEW_PASSPHRASE": passphrase}
    command = [sys.executable, "-c", _LAUNCH, *map(str, arguments), "--json"]
    with tempfile.TemporaryFile() as out, tempfile.TemporaryFile() as err:
        start = time.perf_counter()
        child = subprocess.Popen(
            command, cwd=_ROOT, env=variables, stdin=subprocess.DEVNULL, stdout=out, stderr=err
        )
        try:
            usage = watch(child, folder, start)
        finally:
            child.kill()
        out.seek(0)
        err.seek(0)
        if child.returncode:
            sys.exit(f"{arguments[0]} failed: {(out.read() + err.read()).decode()}")
        seconds = (usage.ru_utime + usage.ru_stime, time.perf_counter() - start)
        return Run(json.load(out), *seconds, usage.ru_maxrss * 1024 / 1e6)


def watch(child, folder, start):
    due = _REPORT_EVERY_SECONDS
    while True:
        ended, status, usage = os.wait4(child.pid, os.WNOHANG)
        if ended:
            child.returncode = os.waitstatus_to_exitcode(status)
            return usage
        if time.perf_counter() - start >= due:
            print(f"    after {due // 60} min: {state_of(child.pid, folder)}", flush=True)
            due += _REPORT_EVERY_SECONDS
        time.sleep(0.1)


def state_of(pid, folder):
    process = Path("/proc", str(pid))
    try:
        fields = (process / "stat").read_text().rpartition(")")[2].split()
        processor = (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")
        resident = int(fields[21]) * os.sysconf("SC_PAGE_SIZE")
        exports = (one for one in (process / "fd").iterdir() if one.readlink().stem == "export")
        read = sum(int((process / "fdinfo" / one.name).read_text().split()[1]) for one in exports)
        return (
            f"read {read / 1e6:.0f} MB, processor {processor:.0f} s, RSS {resident / 1e6:.0f} MB, "
            f"vault {megabytes_in(folder / 'vault'):.0f} MB"
        )
    except OSError:
        return "a file was closed while it was looked at"


def megabytes_in(folder):
    return sum(one.stat().st_size for one in folder.rglob("*") if one.is_file()) / 1e6


def measure(folder, megabytes, options):
    path = folder / ("export.zip" if options.zip else "export.json")
    size, conversations, messages, text = write_export(path, megabytes)
    counts = f"{conversations:,} conversations, {messages:,} messages"
    print(f"{size / 1e6:,.0f} MB, {text / size:.0%} of it message text: {counts}", flush=True)
    memlens(folder, "init")
    for flags in (["--dry-run"], []) if options.dry_run else ([],):
        run = memlens(folder, "import", path, *flags)
        if (run.answer["conversations"], run.answer["messages"]) != (conversations, messages):
            sys.exit(f"Not everything came in: {run.answer}")
        print(
            f"  {' '.join(['import', *flags])}: {run}, {run.processor / size * 1e6:.2f} s per MB, "
            f"{run.answer['memories']} cards, vault {megabytes_in(folder / 'vault'):,.0f} MB",
            flush=True,
        )
    if options.undo:
        print(f"  undo: {memlens(folder, 'undo')}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("megabytes", type=float, nargs="+")
    parser.add_argument("--zip", action="store_true", help="Import it from a zip.")
    parser.add_argument("--dry-run", action="store_true", help="Make a dry run first.")
    parser.add_argument("--undo", action="store_true", help="Undo the import afterwards.")
    options = parser.parse_args()
    print(f"Measuring the code in {_ROOT}", flush=True)
    for megabytes in options.megabytes:
        with tempfile.TemporaryDirectory() as folder:
            measure(Path(folder), megabytes, options)


if __name__ == "__main__":
    main()
