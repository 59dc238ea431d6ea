"""Packs the app as a .deb. It has no install or removal scripts, so it cannot touch a vault."""

import email.utils
import gzip
import hashlib
import os
import re
import shutil
import textwrap
from pathlib import Path

from bootstrap import system_packages
from bootstrap.console import SetupError
from bootstrap.system_packages import APT
from bundling.product import DIST, ICON, ICONS, IDENTIFIER, NOTICES, RECIPES, SUMMARY, VERSION, WORK
from bundling.tools import emptied, run

# Without the version in it, as agents' settings hold the program's path across upgrades.
HOME = Path("usr/lib/memlens")

# What no binary names. Only a desktop that has GTK loads the plugin for its dialogs.
_ALSO_NEEDED = ["ca-certificates", "fonts-dejavu-core | fonts-noto-core | fonts-liberation"]
_OPTIONAL_PLUGIN = "libqgtk3.so"
_RECOMMENDED = "libgtk-3-0, xdg-utils"

_DESCRIPTION = (
    "Memlens shows what AI agents believe about people and projects. You correct or retire a "
    "belief, approve what is waiting, and forget things with a receipt that shows that no copy is "
    "left. It all lives in an encrypted vault on your own computer."
)
_COPYRIGHT = (
    "Memlens is the copyright of its authors, and states no licence of its own.\n\n"
    "The works of others that this package includes, and their licences, are in\n"
    f"/usr/share/doc/memlens/{NOTICES.name}.\n"
)


def require_tools() -> None:
    if system_packages.this_systems_manager() is not APT:
        raise SetupError("A .deb is built on Debian or Ubuntu. Pass --app-only to do without one.")
    if not shutil.which("dpkg-shlibdeps") and system_packages.may_install():
        APT.install(["dpkg-dev"])
    if not shutil.which("dpkg-shlibdeps"):
        command = APT.command_to_type(["dpkg-dev"])
        raise SetupError(f"A .deb needs dpkg-dev. Run this, then try again:\n\n    {command}\n")


def pack(app: Path) -> Path:
    # dpkg-shlibdeps wants the layout of a source package around it.
    source = emptied(WORK / "deb")
    root = source / "debian" / "memlens"
    lay_out(root, app, ICONS, NOTICES)
    (source / "debian" / "control").write_text(
        "Source: memlens\n\nPackage: memlens\nArchitecture: any\n"
    )
    internal = root / HOME / "_internal"
    # Only Python's own: stripping breaks libraries that were patched to fit in a wheel.
    if pythons := [*internal.glob("libpython*"), *internal.glob("python3*/lib-dynload/*.so")]:
        run("strip", "--strip-unneeded", *pythons)
    architecture = run("dpkg", "--print-architecture").strip()
    describe(root, architecture, _needed_packages(source, root))
    package = DIST / f"memlens_{debian_version()}_{architecture}.deb"
    # The usual level takes minutes, and Debian's own tools frown on zstd.
    run("dpkg-deb", "--root-owner-group", "-Zxz", "-z1", "--build", root, package)
    return package


def lay_out(root: Path, app: Path, icons: Path, notices: Path) -> None:
    shutil.copytree(app, root / HOME, symlinks=True)
    share = root / "usr/share"
    files = {
        "applications/memlens.desktop": (RECIPES / "linux/memlens.desktop").read_bytes(),
        f"metainfo/{IDENTIFIER}.metainfo.xml": (RECIPES / "linux/metainfo.xml").read_bytes(),
        "icons/hicolor/scalable/apps/memlens.svg": ICON.read_bytes(),
        f"doc/memlens/{notices.name}": notices.read_bytes(),
        "doc/memlens/copyright": _COPYRIGHT.encode(),
        "doc/memlens/changelog.gz": gzip.compress(_changelog().encode(), mtime=0),
    }
    for icon in icons.glob("*.png"):
        files[f"icons/hicolor/{icon.stem}x{icon.stem}/apps/memlens.png"] = icon.read_bytes()
    for name, content in files.items():
        (share / name).parent.mkdir(parents=True, exist_ok=True)
        (share / name).write_bytes(content)
    (root / "usr/bin").mkdir()
    (root / "usr/bin/memlens").symlink_to("../lib/memlens/memlens")
    (root / "DEBIAN").mkdir()


def describe(root: Path, architecture: str, needed: list[str]) -> None:
    """Writes the control files, and sets every mode whatever the builder's umask was."""
    files = _files_in(root / "usr")
    fields = {
        "Package": "memlens",
        "Version": debian_version(),
        "Architecture": architecture,
        "Maintainer": _maintainer(),
        "Installed-Size": sum(-(-file.stat().st_size // 1024) for file in files),
        "Depends": ", ".join([*needed, *_ALSO_NEEDED]),
        "Recommends": _RECOMMENDED,
        "Section": "utils",
        "Priority": "optional",
        "Description": "\n ".join([SUMMARY.removesuffix("."), *textwrap.wrap(_DESCRIPTION, 78)]),
    }
    sums = (
        f"{hashlib.md5(one.read_bytes()).hexdigest()}  {one.relative_to(root)}" for one in files
    )
    for name, lines in (
        ("control", map("{}: {}".format, fields, fields.values())),
        ("md5sums", sums),
    ):
        (root / "DEBIAN" / name).write_text("\n".join(lines) + "\n", encoding="utf-8")
    for path in (root, *root.rglob("*")):
        if not path.is_symlink():
            path.chmod(0o755 if path.is_dir() or path == root / HOME / "memlens" else 0o644)


def debian_version(version: str = VERSION) -> str:
    """A tilde makes 1.0rc1 older than 1.0 for dpkg too."""
    return re.sub(r"\.?(a|b|rc|dev)", r"~\1", version)


def _needed_packages(source: Path, root: Path) -> list[str]:
    """Read from the binaries' own symbols, so it includes the oldest glibc that will do."""
    binaries = [file for file in _files_in(root) if _is_elf(file) and file.name != _OPTIONAL_PLUGIN]
    folders = [f"-l{folder}" for folder in sorted({file.parent for file in binaries})]
    found = run("dpkg-shlibdeps", "-O", "--warnings=0", *folders, *binaries, folder=source)
    return found.strip().removeprefix("shlibs:Depends=").split(", ")


def _files_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.is_file() and not path.is_symlink())


def _is_elf(file: Path) -> bool:
    with file.open("rb") as stream:
        return stream.read(4) == b"\x7fELF"


def _maintainer() -> str:
    name = os.environ.get("DEBFULLNAME") or "Memlens"
    return f"{name} <{os.environ.get('DEBEMAIL') or 'nobody@memlens.invalid'}>"


def _changelog() -> str:
    return (
        f"memlens ({debian_version()}) unstable; urgency=medium\n\n"
        f"  * Memlens {VERSION}, with its own Python and libraries.\n\n"
        f" -- {_maintainer()}  {email.utils.formatdate(localtime=True)}\n"
    )
