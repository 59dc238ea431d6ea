"""The source is also type-checked as the systems that this one is not would read it."""

import subprocess
import sys

import pytest

from bootstrap.environment import CHECKOUT


@pytest.mark.parametrize("system", sorted({"darwin", "linux", "win32"} - {sys.platform}))
def test_it_uses_nothing_that_the_system_lacks(system):
    # A cache of its own, or each system would throw away the last one's.
    options = ["--platform", system, "--cache-dir", f".mypy_cache/{system}"]
    result = subprocess.run(
        [sys.executable, "-m", "mypy", *options], cwd=CHECKOUT, capture_output=True, text=True
    )
    assert result.returncode == 0, result.stdout + result.stderr
