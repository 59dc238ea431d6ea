"""Holds a call to its tool's schema, so that a mistake is heard of at once and never queued."""

from typing import Any

from jsonschema import Draft202012Validator, ValidationError
from mcp import types

from app.errors import InvalidInputError

_TYPES = {
    "string": "text",
    "integer": "a whole number",
    "number": "a number",
    "boolean": "true or false",
    "array": "a list",
    "object": "an object",
}
_LONGEST_NAME_SHOWN = 40


def checked_arguments(tool: types.Tool, given: dict[str, Any] | None) -> dict[str, Any]:
    """Some clients send null for what is unset."""
    arguments = {name: value for name, value in (given or {}).items() if value is not None}
    for error in Draft202012Validator(tool.input_schema).iter_errors(arguments):
        raise InvalidInputError(f"{_in_words(tool, error)} Nothing was done.")
    return {name: arguments[name] for name in tool.input_schema["properties"] if name in arguments}


def _in_words(tool: types.Tool, error: ValidationError) -> str:
    """The library's own message would quote the value, which may be a secret."""
    where = f"“{error.json_path[2:]}”" if error.path else tool.name
    wanted = error.validator_value
    match error.validator:
        case "required":
            return f"{where} needs “{next(one for one in wanted if one not in error.instance)}”."
        case "additionalProperties":
            known = error.schema["properties"]
            unknown = next(one for one in error.instance if one not in known)
            return (
                f"{where} takes no “{unknown[:_LONGEST_NAME_SHOWN]}”. It takes: {', '.join(known)}."
            )
        case "enum":
            return f"{where} must be one of: {', '.join(wanted)}."
        case "minimum":
            return f"{where} must be at least {wanted}."
        case "anyOf":
            return f"{where} must be {' or '.join(map(_type_in_words, wanted))}."
        case _:
            return f"{where} must be {_type_in_words(error.schema)}."


def _type_in_words(schema: dict[str, Any]) -> str:
    if schema.get("items", {}).get("type") == "string":
        return "a list of texts"
    return _TYPES[schema["type"]]
