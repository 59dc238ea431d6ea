"""The manual's pages, which are the README and what it links to: reading and searching them."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from itertools import dropwhile
from pathlib import Path
from urllib.parse import unquote, urlsplit

from markdown_it import MarkdownIt
from markdown_it.token import Token

from app.errors import NotFoundError
from app.translation import tr

FRONT_PAGE = "README.md"
_CONTENTS_ANCHOR = "manual"
_MOST_FOUND = 40
_HEADING_WEIGHT = 10


@dataclass(frozen=True, slots=True)
class Entry:
    """A line of the contents, or of what a search found."""

    # The page's path from the manual's folder.
    page: str
    anchor: str
    title: str
    detail: str


@dataclass(frozen=True, slots=True)
class Section:
    page: str
    anchor: str
    heading: str
    text: str


@dataclass(frozen=True, slots=True)
class Page:
    html: str
    sections: tuple[Section, ...]
    # The pages and sections that it links to.
    links: tuple[str, ...]
    contents: tuple[Entry, ...]

    @property
    def title(self) -> str:
        return self.sections[0].heading


def manual_folder() -> Path:
    """An installed Memlens carries a copy. In a checkout the pages lie beside the packages."""
    resources = Path(str(files("resources")))
    return resources / "manual" if (resources / "manual").is_dir() else resources.parent


@cache
def page(path: str) -> Page:
    try:
        source = (manual_folder() / path).read_text("utf-8")
    except OSError:
        raise NotFoundError(
            tr("The manual’s page {path} is missing. Install Memlens again.", path=path)
        ) from None
    markdown = MarkdownIt("commonmark").enable("table")
    tokens = markdown.parse(source)
    for link in _links(tokens):
        name = "href" if link.type == "link_open" else "src"
        link.attrSet(name, _from_the_top(path, str(link.attrGet(name))))
    sections = tuple(_sections(path, tokens))
    links = (str(one.attrGet("href") or "") for one in _links(tokens))
    return Page(
        markdown.renderer.render(tokens, markdown.options, {}),
        sections,
        tuple(link for link in links if is_page(link)),
        tuple(_contents(tokens)),
    )


def is_page(link: str) -> bool:
    parts = urlsplit(link)
    return not parts.scheme and parts.path.endswith(".md")


def contents() -> tuple[Entry, ...]:
    return page(FRONT_PAGE).contents


def every_page() -> list[str]:
    """The topics first, then what they lead to."""
    paths = [one.page for one in contents()]
    for path in paths:
        linked = dict.fromkeys(link.partition("#")[0] for link in page(path).links)
        paths += [one for one in linked if one not in paths and one != FRONT_PAGE]
    return paths


def search(query: str) -> list[Entry]:
    """The sections that have every word, also as the start of a longer one."""
    words = [re.compile(rf"(?<!\w){re.escape(word)}", re.IGNORECASE) for word in query.split()]
    topics = {one.page for one in contents()}

    def rank(section: Section) -> tuple[bool, int]:
        named = sum(bool(word.search(section.heading)) for word in words)
        said = sum(min(len(word.findall(section.text)), _HEADING_WEIGHT // 2) for word in words)
        return section.page not in topics, -(_HEADING_WEIGHT * named + said)

    sections = (one for path in every_page() for one in page(path).sections)
    found = (
        one for one in sections if all(word.search(f"{one.heading} {one.text}") for word in words)
    )
    best = sorted(found, key=rank)[:_MOST_FOUND] if words else []
    return [Entry(one.page, one.anchor, one.heading, page(one.page).title) for one in best]


def _links(tokens: list[Token]) -> Iterator[Token]:
    inline = (child for token in tokens for child in token.children or ())
    return (one for one in inline if one.type in ("link_open", "image"))


def _from_the_top(path: str, link: str) -> str:
    parts = urlsplit(link)
    if parts.scheme:
        return link
    target = posixpath.join(posixpath.dirname(path), unquote(parts.path)) if parts.path else path
    return posixpath.normpath(target) + (f"#{parts.fragment}" if parts.fragment else "")


def _plain(token: Token) -> str:
    if token.children is None:
        return token.content
    return "".join(" " if one.type == "softbreak" else one.content for one in token.children)


def _sections(path: str, tokens: list[Token]) -> Iterator[Section]:
    """Also gives each heading the anchor that GitHub would."""
    starts = [at for at, token in enumerate(tokens) if token.type == "heading_open"]
    taken: Counter[str] = Counter()
    for start, end in zip(starts, [*starts[1:], len(tokens)], strict=True):
        heading = _plain(tokens[start + 1])
        name = re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")
        anchor = f"{name}-{taken[name]}" if taken[name] else name
        taken[name] += 1
        tokens[start].attrSet("id", anchor)
        yield Section(path, anchor, heading, " ".join(map(_plain, tokens[start + 2 : end])))


def _contents(tokens: list[Token]) -> Iterator[Entry]:
    """From the table under that heading, whose rows have a link and what the page covers."""
    rest = list(dropwhile(lambda one: one.attrGet("id") != _CONTENTS_ANCHOR, tokens))
    for row, cell, covers in zip(rest, rest[2:], rest[5:], strict=False):
        link = next(_links([cell]), None) if row.type == "tr_open" else None
        if link and is_page(target := str(link.attrGet("href"))):
            path, _, anchor = target.partition("#")
            yield Entry(path, anchor, _plain(cell), _plain(covers))
