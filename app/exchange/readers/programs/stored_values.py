"""Puts the JSON that an agent stored into words: LangMem's shapes, and any other object."""

import json

from app.exchange.readers.limits import MAX_NESTING, MAX_RECORD_CHARACTERS
from app.exchange.readers.records import BadRecordError, Number, field_key, text_of
from app.translation import tr

_TEXT_FIELDS = ("content", "memory", "text", "fact")
_TRIPLE = ("subject", "predicate", "object")
# Each field of these stands alone. Those of other objects make sense only together.
_PROFILES = ("profile", "preferences", "prefs", "settings")
_TOO_DEEP = tr("Its value is nested more than {max_nesting} levels deep.", max_nesting=MAX_NESTING)


def statements_in(written: str, place: str) -> tuple[dict[str, str], list[str]]:
    """The statements by their field ("" for the whole value), and the fields left unused."""
    value = _parse(written)
    unused: list[str] = []
    while isinstance(value, dict) and (name := _main_field(value)):
        place += f" {value.get('kind', '')}"
        unused += [one for one in value if one not in (name, "kind") and _words(value[one])]
        value = value[name]
    if not isinstance(value, dict):
        statements = {"": _words(value)}
    elif all(isinstance(value.get(one), str) for one in _TRIPLE):
        statements = {"": _triple(value)}
    elif any(word in place.lower() for word in _PROFILES):
        statements = {name: _words({name: one}) for name, one in value.items()}
    else:
        statements = {"": _words(value)}
    checked = {
        text_of(part, "value") or "": text
        for part, words in statements.items()
        if (text := text_of(words, "value"))
    }
    if not checked:
        raise BadRecordError(tr("Its value is empty."))
    return checked, unused


def _parse(written: str) -> object:
    if len(written) > MAX_RECORD_CHARACTERS:
        raise BadRecordError(
            tr(
                "Its value is longer than {max_record_characters:,} characters.",
                max_record_characters=MAX_RECORD_CHARACTERS,
            )
        )
    try:
        return json.loads(
            written, parse_int=Number, parse_float=Number, parse_constant=lambda _: None
        )
    except RecursionError:
        raise BadRecordError(_TOO_DEEP) from None
    except ValueError:
        raise BadRecordError(tr("Its value is not JSON.")) from None


def _main_field(value: dict[str, object]) -> str | None:
    """The field that holds the memory, when the others only describe it."""
    if isinstance(value.get("content"), dict) and value.keys() <= {"kind", "content"}:
        return "content"
    if value.keys() == {"data"}:
        return "data"
    texts = {field_key(name): name for name, one in value.items() if type(one) is str and one}
    return next((texts[name] for name in _TEXT_FIELDS if name in texts), None)


def _triple(value: dict[str, object]) -> str:
    subject, predicate, object_ = (str(value[one]) for one in _TRIPLE)
    rest = _words({name: one for name, one in value.items() if name not in _TRIPLE})
    return f"{subject} {predicate.replace('_', ' ')} {object_}" + (f" ({rest})" if rest else "")


def _words(value: object, depth: int = 0) -> str:
    if depth > MAX_NESTING:
        raise BadRecordError(_TOO_DEEP)
    if isinstance(value, dict):
        fields = ((name.replace("_", " "), _words(one, depth + 1)) for name, one in value.items())
        text = "; ".join(f"{name}: {words}" for name, words in fields if words)
        return f"({text})" if text and depth else text
    if isinstance(value, list):
        return ", ".join(filter(None, (_words(one, depth + 1) for one in value)))
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "" if value is None else str(value).strip()
