"""What a real process must do alike everywhere, and by default would not on Windows."""

import json
import os
import subprocess
from datetime import UTC, datetime

from app.wording import local_day
from tests.support.agents import MEMLENS, ROOT
from tests.support.commands import environment, run


def piped(vault, *arguments, **variables):
    inherited = {name: value for name, value in os.environ.items() if name != "PYTHONIOENCODING"}
    return subprocess.run(
        [*MEMLENS, *arguments],
        env={**inherited, **environment(vault), "PYTHONPATH": str(ROOT), **variables},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        timeout=300,
    )


def test_a_pipe_gets_every_script(vault):
    run(vault, "add", "Łucja lives in 東京")
    assert "Łucja lives in 東京" in piped(vault, "list").stdout.decode()


def test_without_input_no_passphrase_is_asked_for(vault):
    result = piped(vault, "list", "--json", MEMLENS_PASSPHRASE="")
    assert json.loads(result.stdout)["error"]["code"] == "no_passphrase"


def test_a_time_before_1970_has_a_local_day():
    assert local_day(datetime(1965, 6, 15, 12, tzinfo=UTC)).endswith("Jun 1965")
