"""All that commands print. Results go to standard output, everything else to standard error."""

import codecs
import errno
import io
import json
import os
import re
import sys
from collections.abc import Iterable
from typing import Any, TextIO

from app.errors import StorageError

_LINE_BREAKS = re.compile(r"[\t\n\r\u2028\u2029]+")
# Control characters, those that reorder the text around them, and undecodable bytes.
_UNSAFE = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_PLAIN_SIGNS = str.maketrans(
    {"“": '"', "”": '"', "‘": "'", "’": "'", "…": "...", "·": "-", "│": "|"}
)
_STAND_IN = "memlens-stand-in"


def prepare_streams() -> None:
    """A character that the terminal's encoding lacks must not end the command."""
    codecs.register_error(_STAND_IN, _stand_in)
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: PTH123, SIM115
        elif mode == "w" and isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=_encoding_for(stream), errors=_STAND_IN)


def neutralised(text: str) -> str:
    """One line that a terminal shows and does not obey."""
    return _UNSAFE.sub(lambda match: ascii(match[0])[1:-1], _LINE_BREAKS.sub(" ", text))


def print_lines(lines: Iterable[str]) -> None:
    write_result(_terminated(lines))


def print_json(document: dict[str, Any]) -> None:
    # Escaped to ASCII, so that it is the same and harmless in every terminal.
    write_result([json.dumps(document), "\n"])


def write_result(pieces: Iterable[str]) -> None:
    try:
        _write(sys.stdout, pieces)
    except BrokenPipeError:
        # The reader has had enough. Click ends the command without a word.
        raise
    except OSError as error:
        if sys.platform == "win32" and error.errno == errno.EINVAL:
            # That is what a closed pipe gives there.
            raise BrokenPipeError(errno.EPIPE, error.strerror) from None
        raise StorageError(
            f"The command ran, but its output could not be written: {error.strerror}."
        ) from None


def tell(*lines: str | None) -> None:
    _write(sys.stderr, _terminated(line for line in lines if line is not None))


def may_quote() -> bool:
    """Standard error often ends in a log, where stored text would outlive forgetting."""
    return sys.stderr.isatty()


def can_ask() -> bool:
    """Windows calls NUL a terminal too, though it is read as a plain file and a console is not."""
    raw = getattr(getattr(sys.stdin, "buffer", None), "raw", None)
    return sys.stdin.isatty() and not (sys.platform == "win32" and isinstance(raw, io.FileIO))


def _encoding_for(stream: TextIO) -> str:
    """For a pipe or a file, Windows would choose a code page that lacks most scripts."""
    chosen = sys.platform != "win32" or os.environ.get("PYTHONIOENCODING")
    return stream.encoding if chosen else "utf-8"


def _terminated(lines: Iterable[str]) -> Iterable[str]:
    return (neutralised(line).rstrip() + "\n" for line in lines)


def _write(stream: TextIO, pieces: Iterable[str]) -> None:
    stream.writelines(pieces)
    stream.flush()


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    missing = error.object[error.start : error.end].translate(_PLAIN_SIGNS)
    return missing.encode("ascii", "backslashreplace").decode(), error.end
