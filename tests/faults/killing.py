"""Runs work in a forked process, and ends it with SIGKILL part of the way through."""

import json
import os
import signal
import time
import traceback
from dataclasses import dataclass

from sqlalchemy import Engine, event


@dataclass(frozen=True)
class Run:
    # What the work had reported as done.
    acknowledged: list
    # False when the work ended before its moment came.
    killed: bool
    seconds: float = 0
    steps: int = 0


def run_forked(work, *, after_seconds=None, at_step=None):
    """`work` is a generator: its first yield starts the clock, and each later one acknowledges.

    A step is a commit, a sync, a rename or a removal. A clock alone seldom falls between two.
    """
    reading, writing = os.pipe()
    if not (pid := os.fork()):
        try:
            _child(work, writing, at_step)
        except BaseException:
            traceback.print_exc()
        finally:
            os._exit(1)
    os.close(writing)
    with os.fdopen(reading) as pipe:
        if pipe.readline() and after_seconds is not None:
            time.sleep(after_seconds)
            os.kill(pid, signal.SIGKILL)
        messages = [json.loads(line) for line in pipe]
    _, status = os.waitpid(pid, 0)
    acknowledged = [message["done"] for message in messages if "done" in message]
    if messages and "steps" in messages[-1]:
        return Run(acknowledged, killed=False, **messages[-1])
    assert os.waitstatus_to_exitcode(status) == -signal.SIGKILL, "the work failed by itself"
    return Run(acknowledged, killed=True)


def _child(work, pipe, at_step):
    def send(**message):
        os.write(pipe, json.dumps(message).encode() + b"\n")

    steps = 0

    def step(*_):
        nonlocal steps
        steps += 1
        if steps == at_step:
            os.kill(os.getpid(), signal.SIGKILL)

    def stepping(act):
        def stepped(target, *rest, **options):
            if isinstance(target, int) or options or os.path.lexists(target):
                step()
            return act(target, *rest, **options)

        return stepped

    next(work)
    for name in ("fsync", "replace", "rename", "unlink"):
        setattr(os, name, stepping(getattr(os, name)))
    event.listen(Engine, "commit", step)
    send(began=True)
    began = time.monotonic()
    for done in work:
        step()
        send(done=done)
    send(seconds=time.monotonic() - began, steps=steps)
