"""main_job.py: take the steps in order, and stop at the first that fails."""

import argparse
import shlex
import shutil
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from bootstrap.console import say
from bundling.job import steps
from bundling.job.computer import Computer, JobError


def main(arguments: list[str]) -> int:
    options = _parse(arguments)
    program = options.program
    if not options.through:
        if not (found := shutil.which(program)):
            raise JobError(f"There is no program {program}.")
        program = str(Path(found).absolute())
    wanted = [*steps.ALWAYS]
    wanted += [steps.search_by_meaning] if options.model else []
    wanted += [steps.open_the_window] if options.window else []
    with tempfile.TemporaryDirectory(prefix="memlens-job-", ignore_cleanup_errors=True) as folder:
        computer = Computer(program, Path(folder).resolve(), options.through)
        try:
            for step in wanted:
                name, started = step.__name__.replace("_", " "), time.monotonic()
                try:
                    step(computer)
                except JobError as error:
                    raise JobError(f"FAILED: {name}. {error}") from None
                say(f"ok  {name} ({time.monotonic() - started:.1f} s)")
        finally:
            # Ends a server that a failed step left behind.
            with suppress(JobError):
                computer.memlens("lock")
    say(f"{program} does the main job.")
    return 0


def _parse(arguments: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="main_job.py",
        description="Do the main job with PROGRAM, in a temporary home and with an empty PATH.",
    )
    parser.add_argument("program", metavar="PROGRAM", help="an installed memlens")
    parser.add_argument("--model", action="store_true", help="download the model and search by it")
    parser.add_argument("--window", action="store_true", help="open the window; needs a display")
    parser.add_argument(
        "--through",
        metavar="COMMAND",
        type=shlex.split,
        default=[],
        help="start everything through this, such as '/usr/sbin/chroot DIR'. "
        "The temporary folder must have the same path on both sides",
    )
    return parser.parse_args(arguments)
