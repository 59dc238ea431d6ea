"""What each cue is worth, as the languages' cues.toml files say."""

from dataclasses import dataclass
from functools import cache
from typing import cast

from resources.words import word_lists_by_language

# Its file has every weight. Another language's has those that differ.
DEFAULT_LANGUAGE = "en"


@dataclass(frozen=True, slots=True)
class Weights:
    """In log odds. The English file explains the four groups."""

    lasting: dict[str, float]
    detail: dict[str, float]
    slight: dict[str, float]
    loud: dict[str, float]


@cache
def weights_of(language: str) -> Weights:
    default, own = _tables()[DEFAULT_LANGUAGE], _tables().get(language, {})
    return Weights(**{group: table | own.get(group, {}) for group, table in default.items()})


@cache
def _tables() -> dict[str, dict[str, dict[str, float]]]:
    return {
        language: cast("dict[str, dict[str, float]]", lists.get("weights", {}))
        for language, lists in word_lists_by_language("cues").items()
    }
