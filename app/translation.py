"""The owner's language, for the ways in and the use cases."""

from store.translation import (
    DOMAIN,
    Words,
    for_the_owner,
    in_english,
    marked,
    tr,
    translated,
    trn,
    use_catalogue,
    use_language,
)

__all__ = [
    "DOMAIN",
    "Words",
    "for_the_owner",
    "in_english",
    "marked",
    "tr",
    "translated",
    "trn",
    "use_catalogue",
    "use_language",
]
