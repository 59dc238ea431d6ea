#!/usr/bin/env python3
"""Run ruff, mypy, import-linter and all tests, with no display. Arguments pass on to pytest."""

# Keep this file to syntax that Python 2.7 can read.
import sys

if sys.version_info < (3, 11):
    sys.exit(
        "Memlens needs Python 3.11 or newer, and this is Python " + sys.version.split()[0] + ".\n"
        "Install a newer one (https://www.python.org/downloads/) and run this script with it."
    )

if __name__ == "__main__":
    from bootstrap import checking, console

    sys.exit(console.exit_status(checking.main, sys.argv[1:]))
