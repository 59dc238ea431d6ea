"""The figures as tables, and their ratios against the targets."""

import os
import platform
import subprocess
from importlib import metadata
from itertools import pairwise
from pathlib import Path

from tests.benchmarks.side_by_side.bench import ROOT

_LIBRARIES = ("sqlcipher3", "SQLAlchemy", "PySide6-Essentials", "mcp", "onnxruntime", "numpy")
_SMALL, _LARGE = 10_000, 100_000
_BASELINE = "decrypt and read the files"
# Ours, theirs, and how many times faster ours is to be, by size.
_FASTER = [
    ("recall by keywords", "reference search, one per entity", {_SMALL: 3, _LARGE: 10}),
    ("recall by keywords", "reference search, twenty per entity", {}),
    ("recall with meaning, in process", "LangGraph search", {_SMALL: 2}),
    ("recall with meaning, in process", "mem0 search", {_SMALL: 10}),
    ("recall with meaning, over MCP", "LangGraph search", {}),
    ("recall with meaning, over MCP", "mem0 search", {}),
    ("remember", "reference add", {_SMALL: 2}),
]
# How many times as long the first may take as the second.
_SLOWER = [
    ("forget one", _BASELINE, {_LARGE: 15}),
    ("forget one, with an index rebuild", _BASELINE, {_LARGE: 30}),
    ("forget 1,000", "forget one", {_LARGE: 5}),
]
# How many times as long it may take at the large size as at the small. Linear is read as 1.25.
_GROWTH = {
    "unlock to first rows": 3,
    "open a person": 3,
    "open the best-known person": 3,
    "approve, with the reloads": 3,
    "recall by keywords": 3,
    "recall by a question": 3,
    "import, for each 1,000": 1.25,
}
# At the large size. An answer within a tenth of a second is felt as immediate.
_LIMITS = {
    "peak memory: serve": 200,
    **{
        f"longest stall: {name}": 100
        for name in ("typing a search", "scrolling", "paging down", "selecting all")
    },
}


def machine():
    processor, memory = _field("/proc/cpuinfo", "model name"), _field("/proc/meminfo", "MemTotal")
    commit = ["git", "-C", ROOT, "describe", "--always", "--dirty"]
    installed = {one.name.replace("_", "-"): one.version for one in metadata.distributions()}
    return {
        "processor": processor or platform.processor(),
        "cores": len(os.sched_getaffinity(0)) if platform.system() == "Linux" else os.cpu_count(),
        "memory": memory and f"{int(memory.split()[0]) / 1e6:.0f} GB",
        "load before": hasattr(os, "getloadavg") and round(os.getloadavg()[0], 2),
        "system": platform.platform(),
        "Python": platform.python_version(),
        "Memlens": subprocess.run(
            commit, capture_output=True, text=True, check=False
        ).stdout.strip(),
        **{name: installed[name] for name in _LIBRARIES if name in installed},
    }


def in_words(found):
    sizes = found["sizes"]
    names = dict.fromkeys(name for figures in sizes.values() for name in figures)
    heads = [f"{size:,}" for size in sizes]

    def table(title, wanted):
        rows = [[name, *(_cell(one.get(name)) for one in sizes.values())] for name in wanted]
        return _table([title, *heads], rows)

    counts = [name for name in names if name.endswith(": results") or ": answered" in name]
    peaks = [name for name in names if name.startswith("peak memory")]
    parts = [
        "\n".join(
            f"{name}: {value}" for name, value in (found["machine"] | found["peers"]).items()
        ),
        table("Median (95th percentile)", [name for name in names if name not in counts + peaks]),
        table("Results of a search", counts),
        table("Peak memory", peaks),
        _table(
            ["Ratio or limit", "Memories", "Measured", "Target", "Verdict"], [*_verdicts(sizes)]
        ),
        "\n".join(f"Failed: {failure}" for failure in found["failed"]),
    ]
    return "\n\n".join(filter(None, parts))


def _verdicts(sizes):
    medians = {size: {name: one["median"] for name, one in sizes[size].items()} for size in sizes}
    for ours, theirs, targets in _FASTER:
        for size, of in medians.items():
            if ours in of and theirs in of:
                name = f"{ours}: times faster than {theirs}"
                yield _verdict(name, f"{size:,}", of[theirs] / of[ours], least=targets.get(size))
    for ours, other, targets in _SLOWER:
        for size, of in medians.items():
            if ours in of and other in of:
                name = f"{ours}: times “{other}”"
                yield _verdict(name, f"{size:,}", of[ours] / of[other], most=targets.get(size))
    for name, most in _GROWTH.items():
        for small, large in pairwise(size for size in medians if name in medians[size]):
            growth = medians[large][name] / medians[small][name]
            target = most if (small, large) == (_SMALL, _LARGE) else None
            yield _verdict(f"{name}: growth", f"{small:,} to {large:,}", growth, most=target)
    for name, most in _LIMITS.items():
        if figure := sizes.get(_LARGE, {}).get(name):
            yield _verdict(f"{name}, {figure['unit']}", f"{_LARGE:,}", figure["median"], most=most)


def _verdict(name, size, value, *, least=None, most=None):
    target = f"at least {least}" if least else f"at most {most}" if most else ""
    met = (least or 0) <= value <= (most or value)
    return [name, size, _number(value), target, target and ("met" if met else "MISSED")]


def _cell(figure):
    if not figure:
        return ""
    spread = f" ({_number(figure['p95'])})" if figure["samples"] > 1 else ""
    return f"{_number(figure['median'])}{spread} {figure['unit']}".strip()


def _number(value):
    return f"{value:,.0f}" if value >= 100 or value == int(value) else f"{value:#.3g}"


def _table(heads, rows):
    """In Markdown. Empty without rows."""
    widths = [max(map(len, column)) for column in zip(heads, *rows, strict=True)]
    lines = [heads, ["-" * width for width in widths], *rows] if rows else []
    return "\n".join(f"| {' | '.join(map(str.ljust, line, widths))} |" for line in lines)


def _field(path, name):
    lines = Path(path).read_text().splitlines() if Path(path).exists() else []
    return next((line.partition(":")[2].strip() for line in lines if line.startswith(name)), None)
