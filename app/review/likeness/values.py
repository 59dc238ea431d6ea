"""Numbers, dates and times, each brought to one spelling."""

from collections.abc import Sequence
from decimal import Decimal
from typing import TypeAlias

import regex

from app.review.likeness.language import Language
from app.review.likeness.tokens import Kind, Token

_ISO_DATE = regex.compile(r"([0-9]{4})-([01][0-9])-([0-3][0-9])")
_TIME = regex.compile(r"([0-2]?[0-9])(?:[:.]([0-5][0-9]))?")
_YEAR = regex.compile(r"(?:19|20)[0-9]{2}")
_AMOUNT = regex.compile(r"[0-9]{1,15}(?:\.[0-9]{1,6})?")
_THREE_DIGITS = regex.compile(r"[0-9]{3}")
_GROUPED = {
    ".": regex.compile(r"-?[1-9][0-9]{0,2}(?:,[0-9]{3})+(?:\.[0-9]+)?"),
    ",": regex.compile(r"-?[1-9][0-9]{0,2}(?:\.[0-9]{3})+(?:,[0-9]+)?"),
}
_LONGEST_NUMBER = 12  # words

# The tokens, and where the next word is.
Found: TypeAlias = tuple[list[Token], int]


def read_value(words: Sequence[str], at: int, language: Language) -> Found | None:
    word = words[at]
    if iso := _ISO_DATE.fullmatch(word):
        return [_day(int(iso[2]), int(iso[3])), Token(Kind.DATE, iso[1])], at + 1
    if word in language.months:
        return _month_first(words, at, language)
    if word in language.weekdays:
        if word in language.unclear_dates and _word(words, at - 1) not in language.links:
            return None
        return [Token(Kind.DATE, f"weekday {language.weekdays[word]}")], at + 1
    if word in language.relative_dates:
        return [Token(Kind.DATE, word)], at + 1
    number, end = _number(words, at, language)
    if not number:
        return None
    return _time(words, at, number, end, language) or _day_first(words, at, number, end, language)


def _word(words: Sequence[str], at: int) -> str:
    return words[at] if 0 <= at < len(words) else ""


def _day(month: int, day: int) -> Token:
    return Token(Kind.DATE, f"day {month}-{day}")


def _day_of_month(number: str) -> int:
    digits = number.removesuffix("th")
    return int(digits) if len(digits) <= 2 and digits.isdecimal() and int(digits) <= 31 else 0


def _month_first(words: Sequence[str], at: int, language: Language) -> Found | None:
    month = language.months[words[at]]
    start = at + 1 + (_word(words, at + 1) in language.definite_articles)
    number, end = _number(words, start, language)
    if day := _day_of_month(number):
        return [_day(month, day)], end
    dated = _word(words, at - 1) in language.links or _YEAR.fullmatch(number)
    if words[at] in language.unclear_dates and not dated:
        return None
    return [Token(Kind.DATE, f"month {month}")], at + 1


def _day_first(words: Sequence[str], at: int, number: str, end: int, language: Language) -> Found:
    month_at = end + (_word(words, end) in language.of)
    month = language.months.get(_word(words, month_at))
    if month and (day := _day_of_month(number)) and _word(words, at - 1) not in language.labels:
        return [_day(month, day)], month_at + 1
    is_year = _YEAR.fullmatch(words[at]) and _word(words, end) not in language.units
    return [Token(Kind.DATE if is_year else Kind.NUMBER, number)], end


def _time(words: Sequence[str], at: int, number: str, end: int, language: Language) -> Found | None:
    time = _TIME.fullmatch(number)
    half = language.half_days.get(_word(words, end))
    if not time or not (half or ":" in words[at]):
        return None
    hour = int(time[1]) % 12 + 12 * (half - 1) if half else int(time[1])
    return [Token(Kind.DATE, f"time {hour}:{time[2] or '00'}")], end + bool(half)


def _number(words: Sequence[str], at: int, language: Language) -> tuple[str, int]:
    """Digits stay text: version 3.10 is not 3.1, and 007 is not 7. An ordinal ends in "th"."""
    word = _word(words, at)
    if word in language.ordinals:
        return f"{language.ordinals[word]}th", at + 1
    if word in language.numbers and word != "k":
        return _spelt_out(words, at, language)
    if not word[-1:].isdecimal() or not word.lstrip("-.")[:1].isdecimal():
        return "", at
    end = at + 1
    if _GROUPED[language.decimal_mark].fullmatch(word):
        word = word.replace("," if language.decimal_mark == "." else ".", "")
    elif word.isdecimal() and len(word) <= (3 if _word(words, end) == "000" else 2):
        while _THREE_DIGITS.fullmatch(_word(words, end)):
            word, end = word + words[end], end + 1
    word = word.replace(language.decimal_mark, ".")
    following = _word(words, end)
    if following in language.ordinal_endings:
        return f"{word}th", end + 1
    if language.numbers.get(following, 0) >= 100 and _AMOUNT.fullmatch(word):
        return f"{(Decimal(word) * language.numbers[following]).normalize():f}", end + 1
    return word, end


def _spelt_out(words: Sequence[str], at: int, language: Language) -> tuple[str, int]:
    total, group, end = 0, language.numbers[words[at]], at + 1
    while end < at + _LONGEST_NUMBER:
        room = 100 if group % 100 == 0 else 10 if group % 10 == 0 and group % 100 > 10 else 0
        room = room if group or total else 0
        word = _word(words, end)
        if 0 < language.ordinals.get(word, 0) < room and group:
            return f"{total + group + language.ordinals[word]}th", end + 1
        value = language.numbers.get(word, 0)
        if value >= 1000 and group:
            total, group = total + group * value, 0
        elif value == 100 and 0 < group < 100:
            group *= 100
        elif 0 < value < room:
            group += value
        else:
            break
        end += 1
    return str(total + group), end
