"""A checkpoint's state as it is stored: gated, and with no escape that could hide a word.

After the escape for a line break, "Bees" would read as "nBees", and forgetting would miss it.
"""

import json
import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from app.agents.call import Call
from app.forgetting.passages import blanked
from app.forgetting.tombstones import Tombstones
from app.review.concerns import KeptOut, without_passages
from app.review.rules import settings_of
from app.review.screening import DELICATE_RULES
from app.review.secrets import holds_secret, mask_secrets
from store.tables.checkpoints import Checkpoint
from store.vocabulary import Rule, Setting

_ESCAPE = re.compile(r"\\(u[dD][89abAB]..\\u[dD][c-fC-F]..|u[0-9a-fA-F]{4}|.)")
_RAW = {"n": "\n", "r": "\r", "t": "\t"}
# Noncharacters, which Unicode keeps for such private marks: the end of an escape that stays,
# and the start of a text in which every letter beyond ASCII was escaped.
_BREAK, _ALL_ESCAPED = "\ufdd0", "\ufdd1"
_NOT_ASCII = re.compile(r"[^\x00-\x7f]+")


class Cleaner:
    """No one reviews a checkpoint, so whatever the gate would refuse or hold is blanked."""

    def __init__(self, call: Call) -> None:
        settings = settings_of(call.tx).items()
        self._held = {rule for rule, chosen in settings if chosen is not Setting.ALLOW}
        self._kept_out = KeptOut(call.tx)
        self._forgotten = Tombstones(call.vault)

    def clean(self, state: Any, name: str | None = None) -> Any:
        if isinstance(state, dict):
            return {self.clean(key): self.clean(part, key) for key, part in state.items()}
        if isinstance(state, list):
            return [self.clean(part, name) for part in state]
        if Rule.SECRET in self._held and name and holds_secret(pair := f"{name}: {state}"):
            # A name such as "password" gives away what its value is.
            state = mask_secrets(pair).removeprefix(f"{name}: ")
        if not isinstance(state, str):
            return state
        text = mask_secrets(state) if Rule.SECRET in self._held else state
        text = blanked(text, spans) if (spans := self._forgotten.spans_in(text)) else text
        return without_passages(text, self._held & DELICATE_RULES, self._kept_out)


def unescaped(state: Any) -> Any:
    """For texts that are JSON themselves. `state_of` puts their escapes back."""
    return _each_text(state, _opened)


def as_text(state: Any) -> str:
    if isinstance(state, str):
        return state
    text = json.dumps(state, ensure_ascii=False)
    return _ESCAPE.sub(lambda match: _RAW.get(match[1], match[0]), text)


def state_of(checkpoint: Checkpoint) -> Any:
    state: Any = checkpoint.state
    if checkpoint.structured:
        # Forgetting may have cut across its structure.
        with suppress(ValueError):
            state = json.loads(state, strict=False)
    return _each_text(state, _closed)


def _each_text(state: Any, change: Callable[[str], str]) -> Any:
    if isinstance(state, dict):
        return {name: _each_text(part, change) for name, part in state.items()}
    if isinstance(state, list):
        return [_each_text(part, change) for part in state]
    return change(state) if isinstance(state, str) else state


def _opened(text: str) -> str:
    try:
        if "\\" not in text or json.loads(text) is None:
            return text
    except (ValueError, RecursionError):
        return text
    # Mixed with plain letters of that kind, decoded ones stay so, which is the same JSON.
    return (_ALL_ESCAPED if text.isascii() else "") + _ESCAPE.sub(_open_escape, text)


def _open_escape(match: re.Match[str]) -> str:
    letter: str = json.loads(f'"{match[0]}"')
    decodable = not letter.isascii() and not "\ud800" <= letter <= "\udfff"
    return letter if decodable else match[0] + _BREAK


def _closed(text: str) -> str:
    text = text.replace(_BREAK, "")
    if not text.startswith(_ALL_ESCAPED):
        return text
    return _NOT_ASCII.sub(lambda run: json.dumps(run[0])[1:-1], text.removeprefix(_ALL_ESCAPED))
