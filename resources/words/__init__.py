"""Word lists, one TOML file per language."""

import tomllib
from importlib.resources import files


def word_lists(table: str) -> dict[str, list[str]]:
    """The lists of one table, with the words of every language joined."""
    joined: dict[str, list[str]] = {}
    for file in sorted(files(__name__).iterdir(), key=lambda file: file.name):
        if file.name.endswith(".toml"):
            for name, words in tomllib.loads(file.read_text("utf-8")).get(table, {}).items():
                joined.setdefault(name, []).extend(words)
    return joined
