"""Says whose each bundled file is. One of unknown origin stops the build."""

import os
import re
import sys
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

from bootstrap.console import SetupError
from bootstrap.environment import CHECKOUT

# Python's licence file for Windows covers these, wherever on the PATH PyInstaller finds them.
_MICROSOFT_RUNTIME = re.compile(r"(?i)(api-ms-win-|ucrtbase|vcruntime|msvcp).*\.dll")


def distributions_of(files: Iterable[str | Path]) -> list[metadata.Distribution]:
    """The installed packages that these come from. Memlens's own and Python's are passed over."""
    owners = {
        os.path.realpath(str(file.locate())): distribution
        for distribution in metadata.distributions()
        if distribution.name != "memlens"
        for file in distribution.files or []
    }
    found, unknown = {}, []
    for file in sorted(set(map(os.path.realpath, files))):
        if owner := owners.get(file):
            found[owner.name.lower()] = owner
        elif not _is_ours_or_pythons(Path(file)):
            unknown.append(file)
    if unknown:
        raise SetupError(
            "These would be bundled, but belong to no installed package, so their licence is "
            "unknown:\n" + "\n".join(unknown)
        )
    return [found[name] for name in sorted(found)]


def metadata_files(distribution: metadata.Distribution) -> dict[str, Path]:
    """By their place in the bundle: what tells a package its version and its plugins."""
    return {
        file.as_posix(): Path(str(file.locate()))
        for file in distribution.files or []
        if re.fullmatch(r"[^/]+\.dist-info/(METADATA|entry_points\.txt)", file.as_posix())
    }


def _is_ours_or_pythons(file: Path) -> bool:
    if "site-packages" in file.parts:
        return False
    homes = (CHECKOUT, Path(sys.base_prefix).resolve())
    return any(map(file.is_relative_to, homes)) or bool(_MICROSOFT_RUNTIME.fullmatch(file.name))
