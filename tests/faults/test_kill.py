"""A sample of what `python -m tests.faults.kill` does in full."""

import json
import os
import subprocess
import sys

import pytest

from tests.support.agents import ROOT


@pytest.mark.skipif(not hasattr(os, "fork"), reason="forks, and sends SIGKILL")
def test_two_kills_in_each_kind_of_work_lose_nothing():
    # Apart, as a process that has run Qt or threads cannot be forked safely.
    command = [sys.executable, "-m", "tests.faults.kill", "--kills", "14", "--json"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    assert [row["killed"] for row in json.loads(done.stdout).values()] == [2] * 7
