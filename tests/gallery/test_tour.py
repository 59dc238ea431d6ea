"""Every screen and dialog passes the checks. Each tour has a process, for its screen and font."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Sizes depend on the fonts")


def tour(*options):
    # Not tmp_path, which is too long for the vault's socket.
    with tempfile.TemporaryDirectory() as scratch:
        return subprocess.run(
            [sys.executable, "-m", "tests.gallery", *map(str, options)],
            cwd=ROOT,
            env={**os.environ, "TMPDIR": scratch},
            capture_output=True,
            encoding="utf-8",
            check=False,
        )


@pytest.mark.parametrize("options", ["--complete", "--dark --font 14"])
def test_every_view_is_accessible(options):
    ended = tour("--check", *options.split())
    assert ended.returncode == 0, ended.stdout + ended.stderr


def test_a_short_tour_saves_pictures_and_names_what_it_left_out(tmp_path):
    ended = tour("--only", "first_look", "--content", "empty", "--complete", "--out", tmp_path)
    assert {"first_look.memories.list.png", "sheet-01.png"} <= {
        one.name for one in tmp_path.iterdir()
    }
    assert ended.returncode == 1
    assert "Screen.INBOX is in no scene" in ended.stdout
    assert ".ForgetDialog is in no scene" in ended.stdout
    assert "Screen.MEMORIES" not in ended.stdout
