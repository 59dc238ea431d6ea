"""What travels over the link and lies in the drop: JSON of bounded size and depth."""

import json
import math
from enum import StrEnum
from typing import Any, TypeAlias

from app.agents.protocol import LARGEST_REQUEST_BYTES, LimitError, NotAllowedError, Reply, Request
from store import errors
from store.errors import InvalidInputError, MemlensError, NewerFormatError
from store.ids import is_id
from store.vocabulary import Tool

VERSION = 1
DEEPEST_NESTING = 64
LARGEST_REPLY_BYTES = 32 * 2**20

# These can wait in the drop.
WRITES = frozenset(
    {
        *(Tool.REMEMBER, Tool.REQUEST_CHANGE, Tool.SAVE_CHECKPOINT, Tool.CAPTURE),
        *(Tool.CREATE_ENTITIES, Tool.CREATE_RELATIONS, Tool.ADD_OBSERVATIONS),
        *(Tool.DELETE_ENTITIES, Tool.DELETE_OBSERVATIONS, Tool.DELETE_RELATIONS),
    }
)

Message: TypeAlias = dict[str, Any]

_ERRORS = {
    error.code: error
    for error in (
        *(NotAllowedError, LimitError, InvalidInputError, NewerFormatError),
        *(errors.NotFoundError, errors.VaultLockedError, errors.VaultBusyError),
        *(errors.StorageError, errors.DamagedVaultError),
    )
}


class Ask(StrEnum):
    """All that the link offers."""

    TOOL = "tool"
    GREET = "greet"
    STATUS = "status"
    LOCK = "lock"


def encode_message(ask: Ask, **fields: object) -> bytes:
    message = {"version": VERSION, "ask": ask, **fields}
    _check_values(message)
    content = json.dumps(message, ensure_ascii=False, separators=(",", ":")).encode()
    if len(content) > LARGEST_REQUEST_BYTES:
        raise too_large()
    return content


def decode_message(content: bytes) -> Message:
    if len(content) > LARGEST_REQUEST_BYTES:
        raise too_large()
    try:
        message = json.loads(content)
    except RecursionError:
        raise _too_deep() from None
    except ValueError:
        raise _malformed("it is not JSON") from None
    _check_values(message)
    if not isinstance(message, dict) or not isinstance(message.get("version"), int):
        raise _malformed("it has no version")
    if message["version"] > VERSION:
        raise NewerFormatError(
            "The agent uses a newer Memlens than the one that serves the vault. "
            "Ask the owner to restart Memlens."
        )
    if message.get("ask") not in list(Ask):
        raise _malformed("it asks for something that agents are not offered")
    return message


def encode_request(request: Request) -> bytes:
    return encode_message(
        Ask.TOOL,
        token=request.token,
        tool=request.tool,
        arguments=dict(request.arguments),
        folder=request.folder,
        id=request.id,
    )


def decode_request(content: bytes) -> Request:
    """Raises MemlensError for anything but a well-formed request."""
    return request_in(decode_message(content))


def request_in(message: Message) -> Request:
    tool, arguments, folder, id_ = map(message.get, ("tool", "arguments", "folder", "id"))
    if not isinstance(tool, str) or tool not in list(Tool):
        raise _malformed("it names no tool that agents are offered")
    if not isinstance(arguments, dict):
        raise _malformed("its arguments are not an object")
    if not isinstance(folder, str | None):
        raise _malformed("its folder is not text")
    if not isinstance(id_, str) or not is_id(id_):
        raise _malformed("it has no valid id")
    return Request(token_in(message), Tool(tool), arguments, folder, id_)


def token_in(message: Message) -> str:
    if not isinstance(token := message.get("token"), str):
        raise _malformed("it has no token")
    return token


def encode_reply(reply: Reply) -> bytes:
    content = json.dumps({"reply": reply}, allow_nan=False).encode()
    if len(content) > LARGEST_REPLY_BYTES:
        raise LimitError("The answer is too large to send. Ask for less at a time.")
    return content


def encode_error(error: MemlensError) -> bytes:
    return json.dumps({"error": {"code": error.code, "message": str(error)}}).encode()


def decode_reply(content: bytes) -> Reply:
    """Raises the error that the other side raised."""
    try:
        message = json.loads(content)
        if "error" not in message:
            return dict(message["reply"])
        code = message["error"]["code"]
        error = _ERRORS.get(code, MemlensError)(message["error"]["message"])
    except (ValueError, KeyError, TypeError, RecursionError):
        raise MemlensError("The vault’s answer could not be read.") from None
    error.code = code
    raise error


def too_large() -> LimitError:
    return LimitError(
        f"The request is over the limit of {LARGEST_REQUEST_BYTES // 1024} KiB. Nothing was kept. "
        "Send less at a time, or a link instead of a document."
    )


def _too_deep() -> LimitError:
    return LimitError(
        f"The request is nested more than {DEEPEST_NESTING} levels deep. Nothing was kept."
    )


def _malformed(why: str) -> InvalidInputError:
    return InvalidInputError(f"The request could not be read: {why}. Nothing was kept.")


def _check_values(value: object, depth: int = 0) -> None:
    if depth > DEEPEST_NESTING:
        raise _too_deep()
    if isinstance(value, dict):
        value = [*value, *value.values()]
    if isinstance(value, list | tuple):
        for item in value:
            _check_values(item, depth + 1)
    elif isinstance(value, float) and not math.isfinite(value):
        raise _malformed("it holds a number that JSON cannot express")
    elif isinstance(value, str):
        try:
            value.encode()
        except UnicodeEncodeError:
            raise _malformed("it holds text that is not valid Unicode") from None
