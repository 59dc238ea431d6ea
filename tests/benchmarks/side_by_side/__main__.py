"""Measures Memlens and its peers on the same data: python -m tests.benchmarks.side_by_side

Each step is a process of its own, with a temporary home folder. It is written for Linux.
"""

import argparse
import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.benchmarks.side_by_side import peers, report
from tests.benchmarks.side_by_side.bench import ROOT, Bench

# Each row's steps: ours, and the peers'. In this order, as the later ones change the vault.
_ROWS = {
    "import": ([], []),
    "meaning": (["meaning:embed", "meaning:ours"], ["vector_peers:langgraph", "vector_peers:mem0"]),
    "recall": (["over_mcp:recall"], ["over_mcp:reference_search"]),
    "remember": (["over_mcp:remember"], ["over_mcp:reference_add"]),
    "window": (["window:moves"], []),
    "stalls": (["window:stalls"], []),
    "forget": (["forgetting:measure"], []),
}


def main():
    options = _options()
    rows = [row for row in _ROWS if row in (options.only or _ROWS)]
    work = options.work.resolve()
    work.mkdir(parents=True, exist_ok=True)
    if not options.no_peers:
        peers.install(
            work, reference=bool({"recall", "remember"} & {*rows}), python="meaning" in rows
        )
    model = _model(options.model) if "meaning" in rows else None
    found = {"machine": report.machine(), "peers": peers.versions(work), "sizes": {}, "failed": []}
    for size in sorted(options.sizes):
        wanted = [row for row in rows if row != "meaning" or size <= options.meaning_up_to]
        with tempfile.TemporaryDirectory(dir=work, prefix="run-") as scratch:
            bench = Bench(Path(scratch), size, work, model)
            for step in _steps(wanted, with_peers=not options.no_peers):
                if problem := _run(step, bench, options.patience):
                    found["failed"].append(f"{step} at {size:,}: {problem}")
                found["sizes"][size] = bench.figures()
                if options.json:
                    options.json.write_text(json.dumps(found, indent=1), encoding="utf-8")
                if problem and step == "filling:measure":
                    break
    print(report.in_words(found))
    return 1 if found["failed"] else 0


def _options():
    parser = argparse.ArgumentParser("python -m tests.benchmarks.side_by_side", description=__doc__)
    add, work = parser.add_argument, Path.home() / ".cache" / "memlens-benchmarks"
    add("--sizes", type=_size, nargs="+", default=[10_000, 100_000], metavar="MEMORIES")
    add("--only", nargs="+", choices=_ROWS, help="these rows alone; importing is always measured")
    add("--no-peers", action="store_true", help="measure only Memlens")
    add("--work", type=Path, default=work, metavar="DIR", help="for the peers and the vaults")
    add("--model", type=Path, metavar="DIR", help="the sentence model; by default the tests' own")
    add("--meaning-up-to", type=int, default=10_000, metavar="MEMORIES", help="embedding is slow")
    add("--patience", type=float, default=3600, metavar="SECONDS", help="for each step")
    add("--json", type=Path, metavar="PATH", help="written again after each step")
    return parser.parse_args()


def _size(text):
    if not text.isdigit() or int(text) < 1000:
        raise argparse.ArgumentTypeError("a size is a whole number, from 1000")
    return int(text)


def _model(folder):
    from app.meaning.errors import ModelError
    from app.meaning.files import files_in
    from tests.support.meaning import model_folder

    try:
        files_in(folder := folder or model_folder())
    except ModelError as error:
        sys.exit(f"{error} Name another folder with --model.")
    return folder.resolve()


def _steps(rows, *, with_peers):
    yield "filling:measure"
    for row in rows:
        ours, theirs = _ROWS[row]
        yield from ours + theirs if with_peers else ours


def _run(step, bench, patience):
    """What went wrong, if anything did."""
    home, start = bench.folder / "home", time.monotonic()
    home.mkdir(exist_ok=True)
    variables = {name: value for name, value in os.environ.items() if not name.startswith("XDG_")}
    variables |= {"HOME": str(home), "XDG_CONFIG_HOME": str(home), "PYTHONPATH": str(ROOT)}
    python, display = sys.executable, []
    if step.startswith("vector_peers"):
        python = peers.python_in(bench.peers)
        variables |= peers.python_variables()
    elif step.startswith("window") and shutil.which("xvfb-run"):
        display = ["xvfb-run", "-a", "-s", "-screen 0 1600x1000x24"]
        variables["QT_QPA_PLATFORM"] = "xcb"
    module = f"{__package__}.step"
    command = [*display, python, "-m", module, step, bench.as_text()]
    with subprocess.Popen(command, env=variables, stdout=sys.stderr, process_group=0) as process:
        try:
            problem = f"exit status {process.returncode}" if process.wait(patience) else None
        except subprocess.TimeoutExpired:
            problem = f"stopped after {patience:g} s"
        finally:
            # With the servers and the display that it started.
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGTERM)
    print(f"{step} at {bench.size:,} took {time.monotonic() - start:.0f} s", file=sys.stderr)
    return problem


if __name__ == "__main__":
    sys.exit(main())
