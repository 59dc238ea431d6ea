"""The real sentence model, fetched once for each Python environment."""

import os
import sys
from functools import cache
from pathlib import Path

from app.meaning.indexing import catch_up
from app.meaning.switching import turn_on


@cache
def model_folder():
    return Path(os.environ.get("MEMLENS_TEST_MODEL") or Path(sys.prefix, "memlens-test-model"))


def with_meaning(vault):
    """Turns it on, and makes every vector that is due."""
    turn_on(vault, model_folder())
    catch_up(vault)
    return vault
