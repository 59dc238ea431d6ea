"""Names what a file seems to be when no reader can take it."""

import re

from app.exchange.readers.document import Document
from app.exchange.readers.json_records import JsonRecords
from app.exchange.readers.text import wide_encoding
from app.translation import tr
from store.errors import InvalidInputError

READABLE = tr(
    "Memlens reads memories with a “statement” field (JSON Lines, JSON or CSV), lists, Markdown "
    "notes, the memory files of common agents, its own export, and conversations."
)
_SAVE_AS_CSV = tr("If it is a spreadsheet, save it as CSV.")
_SIGNATURES = (
    (
        (b"PK\x03\x04", b"PK\x05\x06"),
        tr("an office document, or a zip archive without conversations"),
        tr("If it is a spreadsheet, save it as CSV. If it holds a file of memories, unpack it."),
    ),
    ((b"\xd0\xcf\x11\xe0",), tr("an office document"), _SAVE_AS_CSV),
    (
        (b"\x1f\x8b", b"\xfd7zXZ", b"7z\xbc\xaf", b"\x28\xb5\x2f\xfd"),
        tr("compressed"),
        tr("Unpack it."),
    ),
    ((b"%PDF-",), tr("a PDF document"), ""),
    ((b"\x89PNG", b"\xff\xd8\xff", b"GIF8"), tr("a picture"), ""),
    ((b"{\\rtf",), tr("a rich text document"), tr("Save it as plain text.")),
)
_CONTROL_BYTE = re.compile(rb"[\x01-\x08\x0e-\x19\x1c\x1d\x1f]")
# Conversations are read elsewhere, so a file that only looks like them is one that went wrong.
# The first entry whose fields all appear in one record names the file.
_JSON_SHAPES = (
    ({"mapping"}, tr("a ChatGPT export that is damaged, or in a shape that Memlens does not know")),
    (
        {"chat_messages"},
        tr("a Claude.ai export that is damaged, or in a shape that Memlens does not know"),
    ),
    (
        {"conversations_memory"},
        tr("a Claude.ai memory export that is damaged, or in a shape that Memlens does not know"),
    ),
    (
        {"memory_files"},
        tr("a Claude.ai memory export that is damaged, or in a shape that Memlens does not know"),
    ),
    ({"data_files"}, tr("the list of files in a Claude.ai export")),
    (
        {"core_memory"},
        tr("a Letta agent file that is damaged, or in a shape that Memlens does not know"),
    ),
    (
        {"agents", "blocks"},
        tr("a Letta agent file that is damaged, or in a shape that Memlens does not know"),
    ),
    (
        {"sessionId", "type"},
        tr("a Claude Code conversation that is damaged, or in a shape that Memlens does not know"),
    ),
    (
        {"message", "type"},
        tr("a Claude Code conversation that is damaged, or in a shape that Memlens does not know"),
    ),
    (
        {"payload", "type"},
        tr("a Codex conversation that is damaged, or in a shape that Memlens does not know"),
    ),
    (
        {"messages"},
        tr("a file of conversations that is damaged, or in a shape that Memlens does not know"),
    ),
    (
        {"conversations"},
        tr("a file of conversations that is damaged, or in a shape that Memlens does not know"),
    ),
    (
        {"role", "content"},
        tr("a conversation that is damaged, or in a shape that Memlens does not know"),
    ),
    (
        {"export_meta"},
        tr("an OpenMemory export that is damaged, or in a shape that Memlens does not know"),
    ),
    (
        {"content", "state"},
        tr("an OpenMemory export that is damaged, or in a shape that Memlens does not know"),
    ),
    (
        {"id", "memory"},
        tr("a mem0 export that is damaged, or in a shape that Memlens does not know"),
    ),
    ({"results"}, tr("a mem0 export that is damaged, or in a shape that Memlens does not know")),
    (
        {"uuid", "fact"},
        tr("a Graphiti or Zep export that is damaged, or in a shape that Memlens does not know"),
    ),
    (
        {"episodes"},
        tr("a Graphiti or Zep export that is damaged, or in a shape that Memlens does not know"),
    ),
    (
        {"edges"},
        tr("a Graphiti or Zep export that is damaged, or in a shape that Memlens does not know"),
    ),
)
_TEXT_SHAPES = (
    (r"\A[\s\x00]*\Z", tr("empty")),
    (r"\x00", tr("binary data, or encrypted")),
    (
        r'\A\s*"\{.{0,20}\\"',
        tr(
            "JSON in a string, such as a Letta agent file, that is damaged, or in a shape that "
            "Memlens does not know"
        ),
    ),
    (r"\A\s*<", tr("a web page or XML")),
    (r"\A---\n|(?m:^#{1,6} |^[-*] )", tr("Markdown notes")),
    (r"\A(?:[^,;\t\n]{1,30}[,;\t])+[^,;\t\n]{0,30}\n", tr("a table with no “statement” column")),
)


def seems_to_be(what: str, advice: str = "") -> InvalidInputError:
    return InvalidInputError(
        " ".join(filter(None, [tr("It seems to be {what}.", what=what), advice, READABLE]))
    )


def refuse_binary(data: bytes) -> None:
    for signatures, what, advice in _SIGNATURES:
        if data.startswith(signatures):
            raise seems_to_be(what, advice)
    head = data[:8_000]
    if not wide_encoding(head) and len(_CONTROL_BYTE.findall(head)) > 2 + len(head) / 30:
        raise seems_to_be(tr("binary data, or encrypted"))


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
    return seems_to_be(next(shapes, tr("plain text")))
