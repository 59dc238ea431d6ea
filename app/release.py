"""Which Memlens this is."""

import tomllib
from importlib import metadata
from importlib.resources import files
from pathlib import Path


def version() -> str:
    try:
        return metadata.version("memlens")
    except metadata.PackageNotFoundError:
        # Run straight from a checkout.
        project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text("utf-8"))
        return str(project["project"]["version"])


def third_party_notices() -> Path | None:
    """Only a bundle has them, as only a bundle carries other people's code."""
    path = Path(str(files("resources") / "THIRD-PARTY-NOTICES.txt"))
    return path if path.is_file() else None
