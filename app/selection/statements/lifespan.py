"""When a statement stops mattering, and when it should come up until then."""

import re
from collections.abc import Sequence
from datetime import date

from app.selection.statements.filing import named_in
from app.selection.statements.lexicon import Lexicon
from app.selection.statements.shield import ADDRESS, PATH
from app.selection.statements.timing import Period, looks_back
from app.selection.statements.topics import topics_of
from store.vocabulary import Kind

SESSION_START = "session start"
ON_REQUEST = "on request"

_MOST_PATTERNS = 5


def end_of(
    said: str, kind: Kind, periods: Sequence[Period], today: date, words: Lexicon
) -> date | None:
    if words.find("once", said):
        return today
    coming = [one for one in periods if one.last >= today]
    if not coming or words.find("yearly", said) or kind is Kind.EPISODE:
        return None
    last = max(coming, key=lambda one: one.last)
    if words.ends("lasting_until", last.before):
        return last.last
    if words.ends("beginning", last.before) or words.find("<standing>", said):
        return None
    if kind is Kind.OPEN_LOOP:
        return last.last
    # What happened today stays true, and a decision outlasts its date.
    if kind is Kind.DECISION or (last.first <= today and words.find("looking_back", said)):
        return None
    return None if looks_back(said, words) else last.last


def deliverable_in(statement: str, periods: Sequence[Period], words: Lexicon) -> str | None:
    """What is due by a date: "draft" in "a draft by Friday"."""
    for period in periods:
        due = r"(?P<thing><deliverables>)(?: (?!<deliverables>\b)\w+){0,4}? <deadlines> $"
        if (found := words.find(due, period.before)) and not words.find("negations", statement):
            return found["thing"].lower()
    return None


def milestone_in(
    statement: str, kind: Kind, milestones: Sequence[str], words: Lexicon
) -> str | None:
    """A rule or a fact that only mentions a stage outlasts it."""
    if kind is not Kind.OPEN_LOOP:
        bound = words.find("<lasting_until>|(?:for|during) (?:the|this)", statement)
        if not bound or kind in (Kind.DECISION, Kind.EPISODE) or words.find("standing", statement):
            return None
        statement = " ".join(statement[bound.end() :].split(",")[0].split()[:3])
    elif after := words.find("<beginning>", statement):
        statement = statement[: after.start()]
    return next(iter(named_in(statement, milestones)), None)


def triggers_of(
    statement: str, kind: Kind, day: date | None, words: Lexicon, *, in_project: bool, speaker: str
) -> tuple[str, ...]:
    patterns = _file_patterns(statement, words)
    is_general = kind in (Kind.DECISION, Kind.OPEN_LOOP) or (
        kind is Kind.CONSTRAINT and not patterns
    )
    if kind is Kind.CONSTRAINT and words.find("negations", statement):
        # A ban must be known before the file is opened.
        is_general = True
    if kind is Kind.PREFERENCE and not patterns:
        is_general = in_project or words.find("working", statement) is not None
    # What is so in a project, and what was learnt there, belongs in its brief.
    is_background = in_project and kind in (Kind.FACT, Kind.EPISODE)
    triggers = [SESSION_START] if is_general or is_background else []
    triggers += patterns
    if not (is_general or patterns):
        triggers += topics_of(statement.replace(speaker, ",") if speaker else statement, words)
    if day:
        triggers.append(day.isoformat())
    return tuple(triggers) or (ON_REQUEST,)


def _file_patterns(statement: str, words: Lexicon) -> list[str]:
    patterns = []
    for path in PATH.findall(ADDRESS.sub(" ", statement)):
        path = path.replace("\\", "/").removeprefix("./")
        name = path.rpartition("/")[2]
        if re.fullmatch(r"\.\w+", path) and path != ".env":
            patterns.append(f"*{path}")
        elif "." in name or "*" in name:
            patterns.append(path)
        elif path.count("/") > 1 or not path.startswith("/"):
            patterns.append(f"{path.rstrip('/')}/*")
    patterns += (f"{found[1]}/*" for found in words.pattern("folders").finditer(statement))
    return [one for one in dict.fromkeys(patterns) if len(one) < 200][:_MOST_PATTERNS]
