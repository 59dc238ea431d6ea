"""The `memlens` command's entry point."""

import sys
import warnings
from pathlib import Path


def main() -> None:
    _prefer_our_packages()
    if sys.argv[1:2] == ["hook"] and not {"-h", "--help"}.intersection(sys.argv):
        from ui.mcp.hooks import main as run_hook

        run_hook(sys.argv[2:])
    # Whoosh's source draws warnings when first compiled, which the owner can do nothing about.
    warnings.filterwarnings("ignore", category=SyntaxWarning, module=".*whoosh")

    # Not at the top: it imports `app`, which may mean someone else's until the path is in order.
    from ui.cli.main import main as run_command

    run_command()


def _prefer_our_packages() -> None:
    """`app`, `store` and `resources` are common names: the ones beside this package must win."""
    home = str(Path(__file__).absolute().parents[1])
    sys.path[:] = [home, *(entry for entry in sys.path if entry != home)]


if __name__ == "__main__":
    main()
