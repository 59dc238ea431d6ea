# PyInstaller's recipe. Run it through packaging/bundle.py, which draws the icons first.

import sys
from importlib import metadata
from pathlib import Path

import PyInstaller
from PyInstaller.utils.hooks import collect_submodules

sys.path.append(str(Path(SPECPATH).parent))

from bootstrap.console import SetupError
from bootstrap.environment import CHECKOUT
from bundling import contents, macos, notices, origins, product, windows

analysis = Analysis(
    [str(product.RECIPES / "entry.py")],
    pathex=[str(CHECKOUT)],
    hiddenimports=[
        *contents.own_modules(),
        *contents.HIDDEN_MODULES,
        *(module for package in contents.HIDDEN_PACKAGES for module in collect_submodules(package)),
    ],
    excludes=contents.UNUSED_MODULES,
)
if sys.platform == "linux":
    # The system's own get its security fixes, and match its drivers, fonts and certificates.
    analysis.exclude_system_libraries()
    # This hook loads Qt for every command, also where Qt cannot load. PySide6 finds Qt by itself.
    analysis.scripts = [entry for entry in analysis.scripts if entry[0] != "pyi_rth_pyside6"]
analysis.binaries = [entry for entry in analysis.binaries if contents.is_used(entry[0])]
analysis.datas = [entry for entry in analysis.datas if contents.is_used(entry[0])]

entries = [*analysis.scripts, *analysis.pure, *analysis.binaries, *analysis.datas]
sources = [
    source
    for place, source, kind in entries
    # A namespace package has no file.
    if kind != "SYMLINK" and source != "-" and ".dist-info" not in place
]
try:
    bundled = origins.distributions_of([PyInstaller.__file__, *sources])
    product.NOTICES.write_text(notices.document(bundled), encoding="utf-8")
except SetupError as error:
    sys.exit(str(error))

data = contents.own_data() | {f"resources/{product.NOTICES.name}": product.NOTICES}
for distribution in (metadata.distribution("memlens"), *bundled):
    data |= origins.metadata_files(distribution)
# The rest of a package's record names the folder that it was built in.
analysis.datas = [entry for entry in analysis.datas if ".dist-info" not in entry[0]]
analysis.datas += [(str(Path(place)), str(source), "DATA") for place, source in data.items()]

modules = PYZ(analysis.pure)


def program(name, *, console):
    options = {}
    if sys.platform == "win32":
        options = windows.program_options(name)
    elif sys.platform == "darwin":
        options = macos.program_options()
    return EXE(
        modules, analysis.scripts, exclude_binaries=True, name=name, console=console, **options
    )


programs = [program(product.PROGRAM, console=True)]
if sys.platform != "linux":
    programs.append(program(product.WINDOWED_PROGRAM, console=False))
folder = COLLECT(*programs, analysis.binaries, analysis.datas, name=product.PROGRAM)

if sys.platform == "darwin":
    BUNDLE(
        folder,
        name=product.app_folder().name,
        icon=str(product.ICONS / "memlens.icns"),
        bundle_identifier=product.IDENTIFIER,
        info_plist=macos.info_plist(),
    )
