#!/usr/bin/env python3
"""Do Memlens's main job with an installed `memlens`, in a temporary home. See --help."""

import sys

from bootstrap import console
from bundling.job import running

if __name__ == "__main__":
    sys.exit(console.exit_status(running.main, sys.argv[1:]))
