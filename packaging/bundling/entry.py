"""Where the bundled program starts. It imports little, as agents' hooks wait for it."""

import os
import runpy
import sys
from collections.abc import MutableMapping

from store.children import CHILD_OPTION
from ui import launch


def forget_the_bundle(variables: MutableMapping[str, str]) -> None:
    """Undoes what PyInstaller's loader set, which this process has already taken in.

    A program that Memlens starts would otherwise load the bundle's libraries in place of its own.
    """
    for name in [name for name in variables if name.startswith("_PYI_")]:
        del variables[name]
    if sys.platform == "linux":
        variables.pop("LD_LIBRARY_PATH", None)
        if original := variables.pop("LD_LIBRARY_PATH_ORIG", None):
            variables["LD_LIBRARY_PATH"] = original


def main() -> None:
    forget_the_bundle(os.environ)
    match sys.argv[1:]:
        case [option, module, *_] if option == CHILD_OPTION and module.startswith(
            ("store.", "ui.")
        ):
            del sys.argv[1:3]
            runpy.run_module(module, run_name="__main__")
        case _:
            launch.main()


if __name__ == "__main__":
    main()
