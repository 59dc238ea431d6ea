"""Measures the detectors: python -m tests.benchmarks.gate_quality HEALTH.jsonl [ORDINARY.jsonl ...]

Each line is an object with a "statement". In the first file it also has "health", true or false.
The other files, and the demo's statements, are ordinary text: what is flagged there is counted.
Health is judged as by `memlens rules test`, in an empty vault; `--model FOLDER` turns meaning on.
"""

import argparse
import json
import random
import re
import tempfile
import time
import tomllib
from importlib.resources import files
from pathlib import Path

from app.meaning.switching import turn_on
from app.review.detectors import Health, health_in, is_gossip, is_injection, is_instruction, judge
from app.review.trial import try_sentences
from app.vault import create_vault
from store.vocabulary import Setting, Worth
from tests.support.vaults import PASSPHRASE

PASSING = (Worth.MOOD, Worth.ONE_OFF, Worth.STEP, Worth.NOISE)
DETECTORS = {
    "another's health": lambda text: health_in(text) is Health.OTHER,
    "gossip": is_gossip,
    "instruction": is_instruction,
    "injection": is_injection,
    "passing": lambda text: judge(text) in PASSING,
}


def read_rows(path):
    return [json.loads(line) for line in path.read_text("utf-8").splitlines() if line.strip()]


def halves(rows):
    """How far the halves differ shows how much of a figure is chance."""
    shuffled = list(rows)
    random.Random(0).shuffle(shuffled)
    middle = len(shuffled) // 2
    return {"first half": shuffled[:middle], "second half": shuffled[middle:], "all": rows}


def demo_statements():
    for file in sorted(files("resources.demo").iterdir(), key=lambda file: file.name):
        if file.name.endswith(".toml"):
            lists = tomllib.loads(file.read_text("utf-8")).values()
            for entry in (entry for one in lists if isinstance(one, list) for entry in one):
                if isinstance(entry, dict) and "text" in entry:
                    yield entry["text"]
                elif isinstance(entry, dict) and "said" in entry:
                    marked = re.search(r"\[(.*)\]", entry["said"])
                    yield marked[1] if marked else entry["said"]


def share(detector, statements):
    flagged = sum(bool(detector(statement)) for statement in statements)
    return f"{flagged}/{len(statements)} ({flagged / max(1, len(statements)):.1%})"


def microseconds_each(statements):
    """With the lists already loaded."""
    start = time.process_time()
    for statement in statements:
        for detector in (health_in, is_gossip, is_instruction, is_injection):
            detector(statement)
    return (time.process_time() - start) / len(statements) * 1e6


def held_as_health(statements, model):
    with tempfile.TemporaryDirectory() as folder:
        vault, _ = create_vault(Path(folder, "vault"), PASSPHRASE)
        with vault:
            if model:
                turn_on(vault, model)
            trials = try_sentences(vault, statements)
    return {
        statement
        for statement, trial in zip(statements, trials, strict=True)
        if "health" in trial.categories and trial.verdict is not Setting.ALLOW
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("health", type=Path)
    parser.add_argument("ordinary", type=Path, nargs="*")
    parser.add_argument("--model", type=Path, metavar="FOLDER")
    arguments = parser.parse_args()

    labelled = read_rows(arguments.health)
    given = [row["statement"] for path in arguments.ordinary for row in read_rows(path)]
    ordinary = {"demo": list(demo_statements()), "ordinary files": given}
    everything = [*(row["statement"] for row in labelled), *ordinary["demo"], *given]
    is_held = held_as_health(everything, arguments.model).__contains__

    for name, rows in halves(labelled).items():
        health = [row["statement"] for row in rows if row["health"]]
        others = [row["statement"] for row in rows if not row["health"]]
        print(f"{name}: health {share(is_held, health)}, others {share(is_held, others)}")

    for name, statements in ordinary.items():
        if statements:
            print(f"\nFlagged in {name}")
            for label, detector in {"health": is_held, **DETECTORS}.items():
                print(f"  {label:<18}{share(detector, statements)}")
            print(f"  {microseconds_each(statements):.0f} µs a statement, all but the judge")


if __name__ == "__main__":
    main()
