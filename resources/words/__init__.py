"""Word lists, one TOML file per language."""

import tomllib
from importlib.resources import files


def word_lists(table: str) -> list[dict[str, list[str]]]:
    """The lists of one table, for each language."""
    languages = sorted(
        file.name for file in files(__name__).iterdir() if file.name.endswith(".toml")
    )
    return [tomllib.loads((files(__name__) / name).read_text("utf-8"))[table] for name in languages]
