"""Names what a file seems to be when no reader can take it."""

import re

from app.exchange.readers.document import Document
from app.exchange.readers.json_records import JsonRecords
from app.exchange.readers.text import wide_encoding
from app.translation import tr
from store.errors import InvalidInputError

_READABLE = (
    "Memlens reads memories with a “statement” field (JSON Lines, JSON or CSV), lists, Markdown "
    "notes, the memory files of common agents, its own export, and conversations."
)
_SAVE_AS_CSV = "If it is a spreadsheet, save it as CSV."
_SIGNATURES = (
    (
        (b"PK\x03\x04", b"PK\x05\x06"),
        "an office document, or a zip archive without conversations",
        f"{_SAVE_AS_CSV} If it holds a file of memories, unpack it.",
    ),
    ((b"\xd0\xcf\x11\xe0",), "an office document", _SAVE_AS_CSV),
    ((b"\x1f\x8b", b"\xfd7zXZ", b"7z\xbc\xaf", b"\x28\xb5\x2f\xfd"), "compressed", "Unpack it."),
    ((b"%PDF-",), "a PDF document", ""),
    ((b"\x89PNG", b"\xff\xd8\xff", b"GIF8"), "a picture", ""),
    ((b"{\\rtf",), "a rich text document", "Save it as plain text."),
)
_CONTROL_BYTE = re.compile(rb"[\x01-\x08\x0e-\x19\x1c\x1d\x1f]")
# Conversations are read elsewhere, so a file that only looks like them is one that went wrong.
_ODD = "damaged, or in a shape that Memlens does not know"
# The first entry whose fields all appear in one record names the file.
_JSON_SHAPES = (
    ({"mapping"}, f"a ChatGPT export that is {_ODD}"),
    ({"chat_messages"}, f"a Claude.ai export that is {_ODD}"),
    ({"conversations_memory"}, f"a Claude.ai memory export that is {_ODD}"),
    ({"memory_files"}, f"a Claude.ai memory export that is {_ODD}"),
    ({"data_files"}, "the list of files in a Claude.ai export"),
    ({"core_memory"}, f"a Letta agent file that is {_ODD}"),
    ({"agents", "blocks"}, f"a Letta agent file that is {_ODD}"),
    ({"sessionId", "type"}, f"a Claude Code conversation that is {_ODD}"),
    ({"message", "type"}, f"a Claude Code conversation that is {_ODD}"),
    ({"payload", "type"}, f"a Codex conversation that is {_ODD}"),
    ({"messages"}, f"a file of conversations that is {_ODD}"),
    ({"conversations"}, f"a file of conversations that is {_ODD}"),
    ({"role", "content"}, f"a conversation that is {_ODD}"),
    ({"export_meta"}, f"an OpenMemory export that is {_ODD}"),
    ({"content", "state"}, f"an OpenMemory export that is {_ODD}"),
    ({"id", "memory"}, f"a mem0 export that is {_ODD}"),
    ({"results"}, f"a mem0 export that is {_ODD}"),
    ({"uuid", "fact"}, f"a Graphiti or Zep export that is {_ODD}"),
    ({"episodes"}, f"a Graphiti or Zep export that is {_ODD}"),
    ({"edges"}, f"a Graphiti or Zep export that is {_ODD}"),
)
_TEXT_SHAPES = (
    (r"\A[\s\x00]*\Z", "empty"),
    (r"\x00", "binary data, or encrypted"),
    (r'\A\s*"\{.{0,20}\\"', f"JSON in a string, such as a Letta agent file, that is {_ODD}"),
    (r"\A\s*<", "a web page or XML"),
    (r"\A---\n|(?m:^#{1,6} |^[-*] )", "Markdown notes"),
    (r"\A(?:[^,;\t\n]{1,30}[,;\t])+[^,;\t\n]{0,30}\n", "a table with no “statement” column"),
)


def seems_to_be(what: str, advice: str = "") -> InvalidInputError:
    return InvalidInputError(
        " ".join(filter(None, [tr("It seems to be {what}.", what=what), advice, _READABLE]))
    )


def refuse_binary(data: bytes) -> None:
    for signatures, what, advice in _SIGNATURES:
        if data.startswith(signatures):
            raise seems_to_be(what, advice)
    head = data[:8_000]
    if not wide_encoding(head) and len(_CONTROL_BYTE.findall(head)) > 2 + len(head) / 30:
        raise seems_to_be("binary data, or encrypted")


def foreign_json(found: JsonRecords) -> str | None:
    field_sets = [set(found.wrapper_fields), *(set(each.fields) for each in found.records[:50])]
    for shape, what in _JSON_SHAPES:
        if any(shape <= fields for fields in field_sets):
            return what
    return None


def unreadable(document: Document) -> InvalidInputError:
    if document.json and (what := foreign_json(document.json)):
        return seems_to_be(what)
    head = document.text[:8_000]
    shapes = (what for pattern, what in _TEXT_SHAPES if re.search(pattern, head))
    return seems_to_be(next(shapes, "plain text"))
