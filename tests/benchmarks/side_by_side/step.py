"""Runs one step, named module:function, in the process that was started for it."""

import importlib
import sys

from tests.benchmarks.side_by_side.bench import Bench

if __name__ == "__main__":
    step, bench = sys.argv[1:]
    module, function = step.split(":")
    getattr(importlib.import_module(f"{__package__}.{module}"), function)(Bench.of(bench))
