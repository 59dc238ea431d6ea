"""Writes the third-party notices from the packages' own metadata and licence files."""

import json
import platform
import re
import sys
import sysconfig
import tomllib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from importlib.metadata import Distribution, PackagePath
from pathlib import Path

from bootstrap.console import SetupError
from bundling.product import NAME, RECIPES, VERSION

LICENCES = RECIPES / "licences"
_SUPPLEMENTS = tomllib.loads((LICENCES / "supplements.toml").read_text(encoding="utf-8"))
_LICENCE_FILE = re.compile(r"(?i)(licen[cs]e|copying|notice|thirdpartynotices)(?!.*\.pyc?$)")
_RULE = "=" * 80


@dataclass(frozen=True)
class Notice:
    title: str
    facts: list[str]
    texts: list[str]


def document(distributions: Iterable[Distribution]) -> str:
    notices = [_python(), *map(_notice, distributions)]
    lines = [f"{NAME} {VERSION} includes the work of these projects, under the terms below.", ""]
    lines += [f"  {notice.title}" for notice in notices]
    first_seen: dict[str, str] = {}
    for notice in notices:
        lines += ["", _RULE, notice.title, _RULE, *notice.facts]
        for text in dict.fromkeys(notice.texts):
            earlier = first_seen.setdefault(text, notice.title)
            again = f"[{text.splitlines()[0].strip()}: the same text as under {earlier}.]"
            lines += ["", text if earlier == notice.title else again]
    return "\n".join(lines) + "\n"


def _notice(distribution: Distribution) -> Notice:
    name = re.sub(r"[-_.]+", "-", distribution.name).lower()
    files = distribution.files or []
    supplement = _SUPPLEMENTS.get(name, {})
    own = [Path(str(file.locate())) for file in files if _LICENCE_FILE.match(file.name)]
    texts = _read([*own, *(LICENCES / file for file in supplement.get("texts", []))])
    if not texts:
        raise SetupError(
            f"{distribution.name} would be bundled, but comes with no licence text. "
            f"Add its terms to {LICENCES / 'supplements.toml'}, or leave it out in contents.py."
        )
    facts = list(_facts(distribution))
    if note := supplement.get("note"):
        facts += ["", note.strip()]
    if parts := sorted(set(_compiled_in(files))):
        facts += ["", "Its bill of materials lists these parts:", *parts]
    return Notice(f"{distribution.name} {distribution.version}", facts, texts)


def _facts(distribution: Distribution) -> Iterator[str]:
    for field in ("License-Expression", "License", "Home-page", "Project-URL"):
        for value in distribution.metadata.get_all(field, []):
            # Some put a whole licence here, and many list their chat rooms.
            wanted = field != "Project-URL" or re.match(r"(?i)home|source|repo", value)
            if wanted and "\n" not in value:
                yield f"{field}: {value}"


def _compiled_in(files: Iterable[PackagePath]) -> Iterator[str]:
    for file in files:
        if file.match("*.dist-info/sboms/*.cyclonedx.json"):
            for part in json.loads(file.read_text()).get("components", []):
                terms = [
                    one["expression"] for one in part.get("licenses", []) if "expression" in one
                ]
                about = "; ".join(filter(None, [*terms, part.get("author")]))
                yield f"  {part['name']} {part.get('version', '')} ({about})"


def _python() -> Notice:
    folders = (sysconfig.get_path("stdlib"), sys.base_prefix)
    found = [file for folder in folders if (file := Path(folder, "LICENSE.txt")).is_file()]
    if not found:
        raise SetupError("This Python has no LICENSE.txt to pass on. Use one from python.org.")
    supplement = _SUPPLEMENTS["python"]
    texts = _read([found[0], *(LICENCES / file for file in supplement["texts"])])
    return Notice(f"Python {platform.python_version()}", [supplement["note"].strip()], texts)


def _read(files: Iterable[Path]) -> list[str]:
    texts = (file.read_text(encoding="utf-8", errors="replace").strip("\n") for file in files)
    return [text for text in texts if text.strip()]
