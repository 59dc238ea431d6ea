"""The real sentence model, fetched once for each Python environment."""

import os
import sys
from functools import cache
from pathlib import Path

import pytest

from app.meaning.download import download
from app.meaning.errors import HubUnreachableError
from app.meaning.indexing import catch_up
from app.meaning.switching import turn_on
from store.locks import file_lock


def model_folder():
    """Skips the test if the hub cannot be reached. Any other trouble fails it."""
    if given := os.environ.get("MEMLENS_TEST_MODEL"):
        return Path(given)
    folder = Path(sys.prefix, "memlens-test-model")
    if unreachable := _fetch(folder):
        pytest.skip(f"The sentence model is not in {folder}. {unreachable}")
    return folder


@cache
def _fetch(folder):
    lock = folder.with_suffix(".lock")
    with file_lock(lock, shared=False, wait_seconds=300, busy="The model is still being fetched."):
        try:
            download(folder=folder)
        except HubUnreachableError as error:
            return str(error)
    return None


def with_meaning(vault):
    """Turns it on, and makes every vector that is due."""
    turn_on(vault, model_folder())
    catch_up(vault)
    return vault
