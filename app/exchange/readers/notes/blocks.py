"""The blocks of a Markdown text, each with its lines."""

from dataclasses import dataclass, field

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock

from app.exchange.readers.limits import MAX_NESTING
from app.exchange.readers.notes.inline import plain
from app.exchange.readers.notes.lines import starts_anew
from app.exchange.readers.notes.sentences import ends_sentence
from app.progress import Progress
from app.translation import tr
from store.errors import InvalidInputError

LISTS = ("bullet_list", "ordered_list")
CODE = ("fence", "code_block")
_REPORT_EVERY = 2_000
_LONGEST_COLUMN_NAME = 100


@dataclass(slots=True)
class Block:
    # As markdown-it calls it: paragraph, heading, list_item, tr and so on.
    type: str
    # From 1, without the blank lines at its end.
    line: int = 0
    last_line: int = 0
    written: str = ""
    # The hashes or underline of a heading, or the number of a list item.
    mark: str = ""
    children: list["Block"] = field(default_factory=list)


def _watch(state: StateBlock, line: int, _end: int, _silent: bool) -> bool:
    """Runs before every block. Beyond its own limit the parser would drop text in silence."""
    if state.level >= MAX_NESTING:
        raise InvalidInputError(
            tr("Its lists or quotations are nested too deeply, at line {line}.", line=line + 1)
        )
    if line >= state.env["report_at"]:
        state.env["report_at"] = line + _REPORT_EVERY
        state.env["progress"].report(tr("Reading the file"), line, len(state.bMarks))
    return False


def _leaves_item(state: StateBlock, line: int, _end: int, silent: bool) -> bool:
    """CommonMark adds an unindented line to the item above, even when it is a new statement."""
    if not silent or state.sCount[line] >= state.blkIndent:
        return False
    before, text = (state.src[state.bMarks[at] : state.eMarks[at]] for at in (line - 1, line))
    return state.sCount[line] == 0 and starts_anew(before, text)


_PARSER = MarkdownIt("commonmark", {"html": False, "maxNesting": MAX_NESTING + 10})
_PARSER.enable("table").disable(["inline", "text_join", "reference"])
_PARSER.block.ruler.before("table", "watch", _watch)
_PARSER.block.ruler.before("paragraph", "leaves_item", _leaves_item, {"alt": ["paragraph"]})


def blocks_of(lines: list[str], progress: Progress) -> list[Block]:
    opened = [Block("root")]
    for token in _PARSER.parse("\n".join(lines), {"progress": progress, "report_at": 0}):
        if token.nesting < 0:
            opened.pop()
        elif token.type == "inline":
            opened[-1].written = token.content
        else:
            first, last = token.map or (0, 0)
            while last > first + 1 and not lines[last - 1].strip("> \t"):
                last -= 1
            type_ = token.type.removesuffix("_open")
            mark = token.info if type_ == "list_item" else token.markup
            block = Block(type_, first + 1, last, token.content, mark)
            opened[-1].children.append(block)
            if token.nesting > 0:
                opened.append(block)
    return opened[0].children


def rows_of(table: Block, lines: list[str]) -> list[tuple[Block, str]]:
    """Each row as a statement, with the names of its columns."""
    head, *rows = (row for part in table.children for row in part.children)
    names = [plain(cell.written)[:_LONGEST_COLUMN_NAME] for cell in head.children]

    def said(row: Block) -> str:
        # The parser cuts off the cells that have no column.
        written = lines[row.line - 1].strip("|> \t")
        if written.count("|") - written.count("\\|") >= len(names):
            return plain(written)
        cells = zip(names, (plain(cell.written) for cell in row.children), strict=False)
        return "; ".join(f"{name}: {cell}" if name else cell for name, cell in cells if cell)

    return [(row, said(row)) for row in rows]


def whole_text(block: Block, lines: list[str]) -> str:
    """All that it holds as one statement. Only code keeps its line breaks."""
    if block.type in CODE:
        return f"\n{block.written.rstrip()}\n"
    if block.type == "table":
        return joined([text for _, text in rows_of(block, lines)], ".")
    texts = [whole_text(child, lines) for child in block.children]
    if block.type == "ordered_list":
        texts = [f"({one.mark}) {text}" for one, text in zip(block.children, texts, strict=True)]
    return joined(texts, ";" if block.type in LISTS else ".") or plain(block.written)


def joined(texts: list[str], mark: str) -> str:
    """Puts `mark` between them where they bring no punctuation of their own."""
    parts: list[str] = []
    for text in filter(None, texts):
        if parts and not (parts[-1].endswith("\n") or text.startswith("\n")):
            closed = ends_sentence(parts[-1]) or parts[-1].endswith((":", ";", ","))
            parts.append(" " if closed else f"{mark} ")
        parts.append(text)
    return "".join(parts)
