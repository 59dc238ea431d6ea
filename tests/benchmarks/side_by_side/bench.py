"""What the steps of one size share: a folder, the same queries, and a file for their figures."""

import json
import math
import os
import statistics
import sys
import time
from dataclasses import astuple, dataclass
from pathlib import Path

from tests.benchmarks.realistic import realistic_queries

ROOT = Path(__file__).parents[3]
# Calls that every side makes first, and that are not counted; those that are; results asked for.
WARM_UP, CALLS, LIMIT = 5, 40, 10


@dataclass(frozen=True)
class Bench:
    folder: Path
    size: int
    peers: Path
    model: Path | None

    @classmethod
    def of(cls, text):
        folder, size, peers, model = json.loads(text)
        return cls(Path(folder), size, Path(peers), model and Path(model))

    def as_text(self):
        return json.dumps(astuple(self), default=str)

    @property
    def vault(self):
        return self.folder / "vault"

    def rows(self):
        with (self.folder / "rows.jsonl").open(encoding="utf-8") as lines:
            yield from map(json.loads, lines)

    def queries(self):
        return realistic_queries(WARM_UP + CALLS, self.size)

    def time_calls(self, name, call, arguments):
        """Returns the results of the calls that count."""
        timings = [timed(call, argument) for argument in arguments][WARM_UP:]
        self.record(name, [milliseconds for milliseconds, _ in timings])
        return [result for _, result in timings]

    def time_searches(self, name, search, texts):
        """`search` returns what it found. Finding nothing is less work, and does not count."""
        timings = [timed(search, text) for text in texts][WARM_UP:]
        answered = [(milliseconds, len(found)) for milliseconds, found in timings if found]
        assert len(answered) >= CALLS / 2, f"{name} answered only {len(answered)} of {CALLS}."
        self.record(name, [milliseconds for milliseconds, _ in answered])
        self.record(f"{name}: answered, of {CALLS}", [len(answered)], "")
        self.record(f"{name}: results", [count for _, count in answered], "")

    def record(self, name, values, unit="ms"):
        """At once, so that a step which fails later keeps its earlier figures."""
        values = sorted(values)
        figure = {
            "median": statistics.median(values),
            "p95": values[math.ceil(0.95 * len(values)) - 1],
            "least": values[0],
            "samples": len(values),
            "unit": unit,
        }
        print(f"  {name}: {figure['median']:,.1f} {unit}", file=sys.stderr, flush=True)
        with (self.folder / "figures.jsonl").open("a", encoding="utf-8") as stream:
            stream.write(json.dumps({name: figure}) + "\n")

    def record_peak(self, name, process="self"):
        """The most that the process has had resident."""
        if (status := Path(f"/proc/{process}/status")).exists():
            kilobytes = int(status.read_text().partition("VmHWM:")[2].split()[0])
            self.record(f"peak memory: {name}", [kilobytes * 1024 / 1e6], "MB")

    def record_peak_of_child(self, name, argument):
        """Of the child process whose command has this argument."""
        for listed in Path(f"/proc/{os.getpid()}/task").glob("*/children"):
            for child in listed.read_text().split():
                if argument in Path(f"/proc/{child}/cmdline").read_text().split("\0"):
                    self.record_peak(name, child)

    def figures(self):
        path = self.folder / "figures.jsonl"
        lines = path.read_text(encoding="utf-8").splitlines() if path.exists() else []
        return {name: figure for line in lines for name, figure in json.loads(line).items()}


def timed(work, *arguments):
    """Milliseconds, and the result."""
    start = time.perf_counter()
    result = work(*arguments)
    return (time.perf_counter() - start) * 1000, result
