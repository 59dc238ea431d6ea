"""The owner's language. Only the window chooses one, so commands and tools speak English."""

import gettext
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from importlib.resources import files
from typing import TypeVar

DOMAIN = "memlens"
K = TypeVar("K")

_ENGLISH = gettext.NullTranslations()
_catalogue = _ENGLISH
_kept_english = ContextVar("kept_english", default=False)


def use_language(preferred: Iterable[str]) -> str:
    """Takes the first of tags such as "pt-BR" that Memlens speaks, and returns it."""
    folder = str(files("resources") / "locale")
    for tag in preferred:
        language = tag.replace("-", "_")
        if language.partition("_")[0] == "en":
            break
        if gettext.find(DOMAIN, folder, [language]):
            use_catalogue(gettext.translation(DOMAIN, folder, [language]))
            return language
    use_catalogue(_ENGLISH)
    return "en"


def use_catalogue(translations: gettext.NullTranslations) -> None:
    """Before the screens are imported, as their constants are translated once."""
    global _catalogue
    _catalogue = translations


@contextmanager
def in_english() -> Iterator[None]:
    """For what is stored, exported or told to an agent. Also a decorator."""
    token = _kept_english.set(True)
    try:
        yield
    finally:
        _kept_english.reset(token)


def tr(text: str, /, **values: object) -> str:
    """`text` is a literal, whole sentence. The owner's words go in `values`, never in `text`."""
    words = translated(text)
    return words.format_map(values) if values else words


def trn(singular: str, plural: str, count: int, /, **values: object) -> str:
    """Like `tr`, in the form that goes with `count`, which fills `{count}`."""
    words = _current().ngettext(singular, plural, count)
    return words.format_map({"count": f"{count:,}", **values})


def marked(text: str) -> str:
    """Offers a literal to translators and leaves it English, until it passes `translated`."""
    return text


def translated(text: str) -> str:
    # The catalogue keeps its own header under the empty string.
    return _current().gettext(text) if text else text


def for_the_owner(text: str) -> str:
    """For what is only shown, such as a stage of work that is done `in_english`."""
    return _catalogue.gettext(text) if text and _kept_english.get() else text


class Words(Mapping[K, str]):
    """Marked words, translated at each look-up, so that `in_english` holds for a constant."""

    def __init__(self, words: Mapping[K, str]) -> None:
        self._words = words

    def __getitem__(self, key: K) -> str:
        return translated(self._words[key])

    def __iter__(self) -> Iterator[K]:
        return iter(self._words)

    def __len__(self) -> int:
        return len(self._words)


def _current() -> gettext.NullTranslations:
    return _ENGLISH if _kept_english.get() else _catalogue
