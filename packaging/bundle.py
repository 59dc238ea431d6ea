#!/usr/bin/env python3
"""Build the double-clickable app, and this system's installer for it, into dist/."""

# Keep this file to syntax that Python 2.7 can read.
import sys

if sys.version_info < (3, 11):
    sys.exit(
        "Memlens needs Python 3.11 or newer, and this is Python " + sys.version.split()[0] + ".\n"
        "Install a newer one (https://www.python.org/downloads/) and run this script with it."
    )

if __name__ == "__main__":
    from bootstrap import console
    from bundling import preparing

    sys.exit(console.exit_status(preparing.main, sys.argv[1:]))
