"""Shows cards and reads answers, from a terminal or a pipe.

Only questions and fixed sentences start at the left edge. Whatever may hold an agent's words is
set behind a bar and broken into lines here, so that it cannot pass for a label or a question.
"""

import os
import re
import sys
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeAlias

from ui.cli import console

Card: TypeAlias = Iterable[tuple[str, str | None]]

_BAR = "│ "
_LABEL = 13
_WIDEST, _UNKNOWN_WIDTH, _LEAST_ROOM = 100, 80, 8
# They show as nothing, yet an agent reads them.
_INVISIBLE = re.compile("[\u200b\u2060-\u2064\ufeff\U000e0000-\U000e007f]")


class Key(NamedTuple):
    letter: str
    label: str
    meaning: str


class Dialogue:
    """Every question raises EOFError at the end of input."""

    def __init__(self, *, aside: bool) -> None:
        self._stream = sys.stderr if aside else sys.stdout

    def say(self, *lines: str) -> None:
        """For our own words."""
        self._write("".join(f"{console.neutralised(line)}\n" for line in lines))

    def note(self, lines: Iterable[str | None]) -> None:
        room = self._width() - len(_BAR)
        self.say(*(_BAR + part for line in lines if line for part in _wrapped(line, room)))

    def show(self, card: Card) -> None:
        room = self._width() - len(_BAR) - _LABEL
        for label, text in card:
            for number, part in enumerate(_wrapped(text, room) if text else ()):
                self.say(f"{_BAR}{'' if number else label:{_LABEL}}{part}")

    def ask(self, question: str) -> str:
        while True:
            self._write(f"{question} ")
            line = self._read()
            if not (console.can_ask() and self._stream.isatty()):
                # Nothing has echoed the Enter.
                self.say("")
            if line is not None:
                return line.lstrip("\ufeff").strip()
            self.say("That answer is not valid text in this terminal’s encoding.")

    def choose(self, keys: Sequence[Key]) -> Key:
        """By its letter or its label. There is no default, so a stray Enter decides nothing."""
        self._list(f"[{key.letter}] {key.label}" for key in (*keys, Key("?", "help", "")))
        while True:
            answer = self.ask("Your answer:").lower()
            if key := next((key for key in keys if answer in (key.letter, key.label)), None):
                return key
            if answer in ("?", "help"):
                self.say(*(f"  {key.letter}  {key.meaning}" for key in keys))
            else:
                self.say(f"Type one of {', '.join(key.letter for key in keys)}, or ? for help.")

    def pick(self, question: str, names: Mapping[str, str], *, several: bool) -> list[str]:
        """The ids of those chosen by number. Enter chooses none."""
        numbered = {str(number): id_ for number, id_ in enumerate(names, 1)}
        self.show((number, names[id_]) for number, id_ in numbered.items())
        while True:
            typed = self.ask(question).replace(",", " ").split()
            if all(one in numbered for one in typed) and (several or len(typed) <= 1):
                return [numbered[one] for one in typed]
            self.say(f"Type {'numbers' if several else 'a number'} from the list, or only Enter.")

    def _read(self) -> str | None:
        """Decoded line by line, so that one bad byte does not cost the answers around it."""
        try:
            line = sys.stdin.buffer.readline()
        except OSError:
            # The terminal has gone, as when a connection drops.
            line = b""
        if not line:
            raise EOFError
        try:
            return line.decode(sys.stdin.encoding)
        except UnicodeError:
            return None

    def _list(self, items: Iterable[str]) -> None:
        line, width = "", self._width()
        for item in items:
            if line and len(line) + 2 + len(item) > width:
                self.say(line)
                line = ""
            line = f"{line}  {item}".lstrip()
        self.say(line)

    def _width(self) -> int:
        try:
            columns = os.get_terminal_size(self._stream.fileno()).columns
        except (OSError, ValueError):
            columns = 0
        return min(columns or _UNKNOWN_WIDTH, _WIDEST) - 1

    def _write(self, text: str) -> None:
        self._stream.write(text)
        self._stream.flush()


def _wrapped(text: str, room: int) -> Iterator[str]:
    """Not by textwrap, which counts a wide character as one column."""
    room = max(room, _LEAST_ROOM)
    visible = _INVISIBLE.sub(lambda match: ascii(match[0])[1:-1], console.neutralised(text))
    line, used = "", 0
    for word in visible.split():
        if line and used + 1 + sum(map(_columns, word)) > room:
            yield line
            line, used = "", 0
        for letter in f" {word}" if line else word:
            if used + _columns(letter) > room:
                yield line
                line, used = "", 0
            line, used = line + letter, used + _columns(letter)
    yield line


def _columns(letter: str) -> int:
    """The most that it takes: a combining mark counts, since it can widen what it follows."""
    return 2 if unicodedata.east_asian_width(letter) in ("W", "F") else 1
