"""A tour of the real window: python -m tests.gallery --help"""

import argparse
import sys
import tempfile
from pathlib import Path

from store.translation import use_catalogue
from tests.gallery.display import Display
from tests.gallery.pseudo import PseudoTranslations
from tests.support.home import move_home


def _size(text):
    width, height = text.split("x")
    return int(width), int(height)


def _options():
    parser = argparse.ArgumentParser(prog="python -m tests.gallery", description=__doc__)
    add = parser.add_argument
    add("--only", default="", metavar="PATTERN", help="a regular expression for module.scene")
    add("--list", action="store_true", help="name the scenes, and stop")
    add("--out", type=Path, metavar="DIR", help="save pictures and contact sheets here")
    add("--dark", action="store_true")
    add("--size", type=_size, default=(1280, 720), metavar="WxH", help="of the screen")
    add("--scale", type=int, default=1, help="2 is a high-resolution screen")
    add("--font", type=float, metavar="POINTS", help="the system's font size, such as 14")
    add("--rtl", action="store_true", help="lay the window out from right to left")
    add("--content", choices=("demo", "empty", "odd"), default="demo")
    add("--vault", type=Path, metavar="DIR", help="show a copy of this vault instead")
    add("--passphrase", help="of --vault, if it is not the tests' own")
    add("--check", action="store_true", help="print what hinders access; see checks/")
    add("--pseudo", action="store_true", help="use an invented language; print what stays English")
    add("--complete", action="store_true", help="print the screens and dialogs in no scene")
    return parser.parse_args()


def main():
    options = _options()
    with tempfile.TemporaryDirectory(prefix="memlens-gallery-") as scratch:
        home = Path(scratch)
        move_home(home)
        display = Display(options.size, options.scale, options.font, options.rtl)
        display.start(home)
        if options.pseudo:
            use_catalogue(PseudoTranslations())
        # Only now, as importing the window already reads the home folder and the catalogue.
        from tests.gallery.tour import run

        return run(options, home)


if __name__ == "__main__":
    sys.exit(main())
