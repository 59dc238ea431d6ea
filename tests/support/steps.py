"""Copies of a vault's folder as a crash would leave it, before each change to its files."""

import os
import shutil
from contextlib import contextmanager
from unittest.mock import patch


@contextmanager
def each_step(folder, into):
    """Gives a list that fills with the copies."""
    copies = []

    def copying_first(act):
        def step(target, *rest, **options):
            # A descriptor is being synced; a missing file's removal is no step.
            if isinstance(target, int) or os.path.lexists(target):
                copies.append(shutil.copytree(folder.path, into / f"step{len(copies)}"))
            return act(target, *rest, **options)

        return step

    steps = {name: copying_first(getattr(os, name)) for name in ("replace", "unlink", "fsync")}
    with patch.multiple(os, **steps):
        yield copies
