"""The memories of ChatGPT or another assistant, copied from its settings or listed by it."""

import re
from dataclasses import replace
from itertools import pairwise

from app.dates import parse_moment, shows_day_first
from app.exchange.readers.notes.lines import FENCE, runs_on
from app.exchange.readers.notes.note import SUFFIXES, Collector, Note, printable, worded
from app.exchange.readers.notes.passages import outline_of
from app.review.proposal import Proposal
from store.errors import InvalidInputError
from store.vocabulary import SourceType

MAY_BE_WRONG = (
    "If the assistant wrote this list itself, it may have left memories out or made some up. "
    "Compare it with the list in the assistant’s settings."
)
_BULLET = r"[ \t]*+(?:[-*+•◦▪‣●·–]|\d{1,4}[.)])[ \t]++"
_DATE = (
    r"(?:[\[(](?P<enclosed>(?=[^\[\]()\n]*\d{4}|\d\d?[./-]\d)[^\[\]()\n]{4,40})[\])](?!\()[.:]?"
    r"|\[(?:date )?(?:unknown|no date|undated|n/a|not available|unavailable|none)(?: date)?\][.:]?"
    r"|(?P<bare>\d{4}-\d\d-\d\d)(?=:|\t| [-–—]):?)\s*+(?:[-–—]\s++)?"
)
_DATED = re.compile(_DATE, re.IGNORECASE)
_DATED_LINE = re.compile(rf"(?:{_BULLET})?\s*+\**{_DATE}\S", re.IGNORECASE)
_LISTED = re.compile(_BULLET)
_OF_OWNER = re.compile(
    rf"(?:{_BULLET})?(?:(?:The u|U)ser\b|Your?\b|(?:Is|Has|Was|Prefers|Likes|Dislikes|Loves|Enjoys"
    r"|Lives|Works|Wants|Uses|Speaks|Owns|Plans|Keeps|Studies|Needs|Does) )"
)
_MARKER = re.compile(
    r"[\s#*=<>\[-]*+(?:(?:BEGIN|END|START)(?:[ _-][A-Z]++){0,3}"
    r"|(?i:(?:manage |saved )?memor(?:y|ies)"
    r"(?: updated| full)?|delete all|clear chatgpt['’]s memory|model set context|copy(?: code)?"
    r"|plaintext|chatgpt said:|\d++% full|chatgpt (?:remembers|tries to remember) .*))[\s*=<>\]-]*+"
)
_OPENER = re.compile(
    r"\W*+(?:(?:sure|of course|certainly|absolutely|okay|ok|got it)(?:[,.!]| [-–—]|—)"
    r"|here(?:['’]s| is| are) |below (?:is|are) |these are (?:all|the) |this is (?:what|every))",
    re.IGNORECASE,
)
_OF_MEMORY = re.compile(r"remember|memor|saved|stored|about you", re.IGNORECASE)
_CLOSER = re.compile(
    r"\W*+(?:let me know|would you like|do you want|want me to"
    r"|if you(?:['’]d| would)? (?:like|want)\b(?=.*\b(?:i|me|memor\w*)\b)"
    r"|if (?:any|some)thing|is there anything|feel free"
    r"|(?:that|this)(?:['’]s| is) (?:all|everything"
    r"|the (?:complete|full))|i can (?:also )?(?:update|forget|remove|delete)|(?:i )?hope th)",
    re.IGNORECASE,
)
_MOST_CHATTER = 3
_LINES_NAMED = 10


def says_so(note: Note) -> bool:
    """Most lines are dated, or an assistant introduces them as its memories."""
    lines = _said(note)
    introduced = any(_OPENER.match(one) and _OF_MEMORY.search(one) for one in lines[:2])
    dated = sum(bool(_DATED_LINE.match(line)) for line in lines)
    return not note.front.lines and (introduced or 2 * dated >= max(len(lines), 1))


def reads_so(note: Note) -> bool:
    if note.front.lines or note.base.endswith(SUFFIXES):
        return False
    lines = _said(note)
    if 2 * sum(bool(_OF_OWNER.match(line) or _DATED_LINE.match(line)) for line in lines) > len(
        lines
    ):
        return True
    wrapped = any(runs_on(before) and line[0].islower() for before, line in pairwise(lines))
    whole = note.text.split("\n")
    shows_code = any(map(FENCE.match, whole)) and not _fenced(whole)
    return not (wrapped or shows_code or note.outline.headings)


def _said(note: Note) -> list[str]:
    lines = (line.strip() for line in note.text[:200_000].split("\n"))
    return [one for one in lines if one[:1] not in "#" and not (FENCE.match(one) or _marks(one))]


def _marks(line: str) -> bool:
    return len(line) < 300 and not _LISTED.match(line) and bool(_MARKER.fullmatch(line))


def collect(into: Collector) -> None:
    lines = into.note.text.split("\n")
    fenced = _fenced(lines)
    chatter = _chatter(lines, fenced)
    kept = (
        "" if at in chatter or (fenced and FENCE.match(line)) or _marks(line) else line
        for at, line in enumerate(lines)
    )
    passages = outline_of("\n".join(kept), into.note.progress, by_line=True).passages
    dates = [_DATED.match(passage.own_text) for passage in passages]
    orders = {shows_day_first(one["enclosed"] or "") for one in dates if one} - {None}
    day_first = orders.pop() if len(orders) == 1 else None
    unclear: list[str] = []
    for passage, date in zip(passages, dates, strict=True):
        statement, said_at = passage.text, None
        if date:
            try:
                written = date["enclosed"] or date["bare"]
                said_at = parse_moment(written, day_first=day_first) if written else None
                statement = passage.lead + passage.own_text[date.end() :]
            except InvalidInputError as error:
                unclear.append(f"Line {passage.line}: {printable(str(error))}")
        if statement:
            proposal = worded(Proposal("", source_type=SourceType.OBSERVED), statement)
            into.add(passage, replace(proposal, said_at=said_at), about_owner=True)
    items = into.reading.items
    into.count(memories=len(items), dated=sum(one.proposal.said_at is not None for one in items))
    if unclear:
        into.remark(f"Dates that are unclear stay in the text ({len(unclear):,}). {unclear[0]}")
    if chatter:
        named = ", ".join(str(at + 1) for at in sorted(chatter)[:_LINES_NAMED])
        more = " and more" if len(chatter) > _LINES_NAMED else ""
        label = "line" if len(chatter) == 1 else "lines"
        into.remark(
            f"The assistant’s remarks around the list were left out: {label} {named}{more}."
        )
    into.remark(MAY_BE_WRONG)


def _fenced(lines: list[str]) -> range:
    """The lines between the fences, when these hold the list rather than some code in it."""
    fences = [at for at, line in enumerate(lines) if FENCE.match(line)]
    # Decoding takes the opening fence off a text that begins with one.
    if len(fences) % 2 and not lines[0].strip():
        fences.insert(0, 0)
    if len(fences) < 2:
        return range(0)
    span = range(fences[0], fences[-1] + 1)
    said = [at for at, line in enumerate(lines) if line.strip() and not FENCE.match(line)]
    inside = [lines[at].strip() for at in said if at in span]
    listed = sum(_is_entry(line) or line[0].isupper() for line in inside)
    wraps = 2 * listed > len(inside) and len(said) - len(inside) <= max(len(inside), _MOST_CHATTER)
    return span if wraps else range(0)


def _is_entry(line: str) -> bool:
    return bool(_LISTED.match(line) or _DATED_LINE.match(line))


def _chatter(lines: list[str], fenced: range) -> set[int]:
    """What stands before and after the list, and speaks to the reader."""
    said = [at for at, line in enumerate(lines) if line.strip() and not FENCE.match(line)]
    chatter = {at for at in said[:_MOST_CHATTER] if _OPENER.match(lines[at])}
    chatter |= {at for at in said[-_MOST_CHATTER:] if _CLOSER.match(lines[at])}
    if fenced:
        outside = (at for at in said if at not in fenced and not lines[at].startswith("#"))
        chatter |= {at for at in outside if not _OF_OWNER.match(lines[at])}
    return {at for at in chatter if not (_is_entry(lines[at]) or _marks(lines[at]))}
