"""Word lists: a folder per language, and in it a TOML file per subject."""

import tomllib
from importlib.resources import files


def word_lists(subject: str) -> list[dict[str, list[str]]]:
    """The lists on one subject, for each language that has them."""
    return list(word_lists_by_language(subject).values())


def word_lists_by_language(subject: str) -> dict[str, dict[str, list[str]]]:
    folders = sorted(files(__name__).iterdir(), key=lambda folder: folder.name)
    found = {folder.name: folder / f"{subject}.toml" for folder in folders if folder.is_dir()}
    return {
        language: tomllib.loads(file.read_text("utf-8"))
        for language, file in found.items()
        if file.is_file()
    }
