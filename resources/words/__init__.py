"""Word lists: a folder per language, and in it a TOML file per subject."""

import tomllib
from importlib.resources import files


def word_lists(subject: str) -> list[dict[str, list[str]]]:
    """The lists on one subject, for each language that has them."""
    languages = sorted(files(__name__).iterdir(), key=lambda folder: folder.name)
    found = (language / f"{subject}.toml" for language in languages if language.is_dir())
    return [tomllib.loads(file.read_text("utf-8")) for file in found if file.is_file()]
