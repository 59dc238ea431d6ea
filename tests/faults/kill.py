"""kill -9 at seeded random moments of real work: python -m tests.faults.kill --help"""

import argparse
import functools
import json
import os
import random
import shutil
import sys
import tempfile
import traceback
from collections import Counter, defaultdict
from contextlib import suppress
from pathlib import Path

from store import keys
from store.errors import MemlensError
from tests.faults.killing import run_forked
from tests.faults.scenarios import Template, scenarios

# How often the unlock that follows a kill is itself killed, at one of its first steps.
_SECOND_KILLS, _FIRST_STEPS = 1 / 3, 12


class Trials:
    def __init__(self, place, seed):
        self._place, self._seed = place / "trial", seed
        self._measured = {}
        self.tally, self.failures = defaultdict(Counter), []

    def run(self, number, kind, scenario):
        chance, tally = random.Random(f"{self._seed} {number}"), self.tally[kind]
        by_clock, share = chance.random() < 0.5, chance.random()
        try:
            whole = self._measure(scenario)
            while True:
                moment = (
                    {"after_seconds": share * whole.seconds}
                    if by_clock
                    else {"at_step": 1 + int(share * whole.steps)}
                )
                path = self._lay_out(scenario)
                if (run := run_forked(scenario.work(path), **moment)).killed:
                    break
                # This time the work was quicker. That is no kill, so it is tried earlier.
                tally["too late"] += 1
                share *= 0.7
            tally.update(["killed", "by clock" if by_clock else "by step"])
            if chance.random() < _SECOND_KILLS:
                step = chance.randint(1, _FIRST_STEPS)
                again = run_forked(_unlocking(scenario, path), at_step=step)
                tally["killed again"] += again.killed
            scenario.check(path, run.acknowledged)
        except Exception:
            tally["failed"] += 1
            self.failures.append(f"{number}, {type(scenario).__name__}: {traceback.format_exc()}")

    def _measure(self, scenario):
        """The first run is in this process, so that no fork spends its time importing."""
        if scenario not in self._measured:
            path = self._lay_out(scenario)
            scenario.check(path, list(scenario.work(path))[1:])
            self._measured[scenario] = run_forked(scenario.work(self._lay_out(scenario)))
        return self._measured[scenario]

    def _lay_out(self, scenario):
        shutil.rmtree(self._place, ignore_errors=True)
        self._place.mkdir()
        scenario.lay_out(self._place / "vault")
        return self._place / "vault"


def _unlocking(scenario, path):
    yield
    # Whether it should have opened is for the check to say.
    with suppress(MemlensError):
        scenario.unlock(path).close()


def _take_stretching_off_the_clock():
    """Argon2 would take most of the moments, and writes nothing."""
    keys._ARGON2 = {"memory_kib": 8, "passes": 1, "lanes": 1}
    stretch = keys._stretch
    known = functools.cache(lambda passphrase, slot: stretch(passphrase, json.loads(slot)))
    keys._stretch = lambda passphrase, slot: known(passphrase, json.dumps(slot))


def _leave_the_real_home(place):
    kinds = ("CONFIG_HOME", "DATA_HOME", "CACHE_HOME", "STATE_HOME", "RUNTIME_DIR")
    os.environ.update(dict.fromkeys(["HOME", *(f"XDG_{kind}" for kind in kinds)], str(place)))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", metavar="KIND", help="such as “restoring”")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    _take_stretching_off_the_clock()
    with tempfile.TemporaryDirectory(prefix="memlens-kill-") as name:
        place = Path(name).resolve()
        _leave_the_real_home(place)
        by_kind, trials = scenarios(Template(place)), Trials(place, options.seed)
        kinds = [options.only] if options.only else list(by_kind)
        for number in range(options.kills):
            turn, at = divmod(number, len(kinds))
            variants = by_kind[kinds[at]]
            trials.run(number, kinds[at], variants[turn % len(variants)])
    print(*trials.failures, sep="\n", file=sys.stderr)
    print(json.dumps(trials.tally) if options.json else _table(trials.tally))
    return bool(trials.failures)


def _table(tally):
    columns = ("killed", "by clock", "by step", "killed again", "too late", "failed")
    rows = {"": dict(zip(columns, columns, strict=True)), **tally}
    rows["all"] = sum(tally.values(), Counter())
    return "\n".join(
        f"{kind:14}" + "".join(f"{row[column]:>14}" for column in columns)
        for kind, row in rows.items()
    )


if __name__ == "__main__":
    sys.exit(main())
