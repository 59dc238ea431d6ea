"""Decrypts and searches what agents left in drop/."""

import json
import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import Path

from store.drop import open_sealed
from store.folder import VaultFolder
from store.inspection.values import Judge
from store.needles import Matcher, Needles
from store.vault import Vault
from store.words import storable

_FIELD_NAME = re.compile(r"[a-z_]+")
# A request's own fields, and the names of its arguments.
_LEVELS_OF_FIELD_NAMES = 2


def is_dropped(folder: VaultFolder, path: Path) -> bool:
    return path.parent == folder.drop and path.suffix in (".sealed", ".part")


def count_dropped(vault: Vault, needles: Needles, own_values: Collection[str]) -> int:
    """How many of the files hold a needle."""
    paths = [path for path in vault.folder.drop.glob("*") if is_dropped(vault.folder, path)]
    if not paths:
        return 0
    judge, found = Judge(Matcher(needles), own_values), 0
    for path in filter(Path.is_file, paths):
        # Writers do not wait for the check, so a part file may have been renamed by now.
        with suppress(FileNotFoundError):
            raw = path.read_bytes()
            found += _holds_needle(open_sealed(raw, vault.keys.drop) or raw, judge)
    return found


def _holds_needle(content: bytes, judge: Judge) -> bool:
    try:
        document = json.loads(content)
    except (ValueError, RecursionError):
        return judge.in_bytes(content)
    return any(map(judge.in_value, _texts(document)))


def _texts(document: object) -> Iterator[str]:
    """Without JSON's escapes, also where a text is itself JSON."""
    waiting = [(document, 0)]
    while waiting:
        value, level = waiting.pop()
        if isinstance(value, dict):
            ours = level < _LEVELS_OF_FIELD_NAMES
            names = [name for name in value if not (ours and _FIELD_NAME.fullmatch(name))]
            waiting += [(item, level + 1) for item in (*names, *value.values())]
        elif isinstance(value, list):
            waiting += [(item, level + 1) for item in value]
        elif isinstance(value, str):
            yield storable(value)
            if "\\" in value:
                with suppress(ValueError, RecursionError):
                    waiting.append((json.loads(value), _LEVELS_OF_FIELD_NAMES))
        elif value is not None and not isinstance(value, bool):
            yield str(value)
