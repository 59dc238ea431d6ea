"""Reports as HTML pages that need nothing else and run nothing."""

import json
import re
from datetime import datetime
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from app import wording
from app.exchange.destination import check_destination
from app.translation import in_english
from store.days import local_time
from store.files import atomic_writer
from store.records import Moment
from store.vault import Vault
from store.vocabulary import Action, Actor, CopyKind
from store.words import storable

# With these, someone's text could turn the report's own words around.
_DIRECTION_CONTROL = re.compile("[\u202a-\u202e\u2066-\u2069]")
_UNPRINTABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff]")
_LINE_END = re.compile("\r\n?")


@in_english()
def render(template: str, **values: object) -> str:
    """`template` is a file in resources/reports. Every value is escaped."""
    return printable(_environment().get_template(template).render(values)).rstrip() + "\n"


def printable(text: str) -> str:
    return _UNPRINTABLE.sub("\ufffd", _DIRECTION_CONTROL.sub("", _LINE_END.sub("\n", text)))


def is_page(path: Path) -> bool:
    return path.suffix.lower() in (".html", ".htm")


def is_json(path: Path) -> bool:
    return path.suffix.lower() == ".json"


def json_text(document: dict[str, Any]) -> str:
    return json.dumps(document, indent=2, ensure_ascii=False) + "\n"


def save_page(vault: Vault, path: Path, html: str, *, has_contents: bool) -> Path:
    """With contents, the file is recorded as a plain-text copy. Otherwise its path is not kept."""
    path = check_destination(vault, path)
    now = vault.clock()
    with atomic_writer(path) as stream:
        stream.write(html.encode())
        stream.flush()
        # Before the file gets its name: there must be no copy that the vault does not know of.
        with vault.write() as tx:
            if has_contents:
                tx.copies.record(CopyKind.REPORT, storable(path), now)
            tx.activity.log(now, Actor.OWNER, Action.REPORT, count=1)
    return path


def day(moment: Moment) -> str:
    return wording.local_day(moment) if isinstance(moment, datetime) else wording.day(moment)


def instant(moment: datetime) -> str:
    """With its offset, as a report is read in other places."""
    local = local_time(moment)
    offset = f"{local:%z}"
    return f"{wording.day(local)}, {local:%H:%M} UTC{offset[:3]}:{offset[3:5]}"


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("resources", "reports"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(
        day=day, instant=instant, number="{:,}".format, counted=wording.counted
    )
    return environment
