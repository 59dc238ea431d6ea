"""The manual's pages, as Markdown sees them."""

from functools import cache
from pathlib import Path

from markdown_it import MarkdownIt

ROOT = Path(__file__).resolve().parents[2]
PAGES = [
    "README.md",
    *sorted(one.relative_to(ROOT).as_posix() for one in ROOT.glob("docs/**/*.md")),
]


@cache
def tokens(page):
    """Blocks, each followed by what is inside it."""
    blocks = MarkdownIt("commonmark").enable("table").parse((ROOT / page).read_text("utf-8"))
    return [token for block in blocks for token in (block, *(block.children or ()))]


def of_type(page, *types):
    return [token for token in tokens(page) if token.type in types]


def code_spans(page):
    return [token.content for token in of_type(page, "code_inline")]


def shell_examples(page):
    return [token.content for token in of_type(page, "fence") if token.info == "sh"]
