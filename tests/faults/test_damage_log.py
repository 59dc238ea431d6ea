"""A write-ahead log that a crash left, and that is then cut off or damaged."""

import os
import shutil

import pytest

from store.write_ahead_log import index_of, log_of
from tests.support.commands import run
from tests.support.harm import Closed, codes, crash_after_adding, flip
from tests.support.vaults import statements

pytestmark = pytest.mark.skipif(os.name != "posix", reason="It kills a forked process.")

ADDED = ["Ida keeps bees", "Bo rows on Sundays", "The kiln is hot", "Quinces ripen late"]
FRAME = 24 + 4096


@pytest.fixture
def closed(vault):
    return Closed(vault)


@pytest.fixture
def log(closed):
    crash_after_adding(closed, ADDED)
    return log_of(closed.folder.database)


def held(closed):
    with closed.open() as vault:
        return sorted(statements(vault), key=ADDED.index)


@pytest.mark.parametrize("torn", [b"", os.urandom(FRAME + 100)], ids=["whole", "torn write"])
def test_a_crash_alone_loses_nothing_and_raises_no_alarm(closed, log, torn):
    with log.open("ab") as stream:
        stream.write(torn)
    assert closed.doctor().ok
    assert held(closed) == ADDED


HARMS = {
    "last byte": lambda log: os.truncate(log, log.stat().st_size - 1),
    "last frame": lambda log: os.truncate(log, log.stat().st_size - FRAME),
    "half": lambda log: os.truncate(log, log.stat().st_size // 2),
    "emptied": lambda log: os.truncate(log, 0),
    "deleted": lambda log: log.unlink(),
    "flipped": lambda log: flip(log, log.stat().st_size // 2),
    "flipped header": lambda log: flip(log, 17),
}


@pytest.mark.parametrize("harm", HARMS)
def test_lost_commits_are_noticed_even_if_the_vault_is_opened_first(closed, log, harm):
    HARMS[harm](log)

    left = held(closed)

    assert left == ADDED[: len(left)] != ADDED
    assert codes(closed.doctor(repair=False)) == ["log_cut_off"]


def test_every_command_says_so_until_the_doctor_has(closed, log):
    HARMS["half"](log)
    assert "last changes before a crash were lost" in run(closed.folder.path, "list").err
    assert codes(closed.doctor()) == ["log_cut_off"]
    assert run(closed.folder.path, "list").err == ""
    assert closed.doctor().ok


def test_damage_in_the_middle_shows_without_the_index(closed, log):
    index_of(closed.folder.database).unlink()
    flip(log, 32 + FRAME + 500)
    assert codes(closed.doctor()) == ["log_cut_off"]


def test_a_cut_log_that_was_copied_already_does_not_undo_anything(closed):
    crash_after_adding(closed, ADDED, checkpoint=True)
    HARMS["half"](log_of(closed.folder.database))
    assert held(closed) == ADDED
    assert closed.doctor().ok


def test_a_copy_of_a_crashed_folder_is_whole(closed, log, tmp_path):
    copy = shutil.copytree(closed.folder.path, tmp_path / "copy")
    closed.folder = type(closed.folder)(copy)
    assert closed.doctor().ok
    assert held(closed) == ADDED
