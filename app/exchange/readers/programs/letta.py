"""Letta's agent files: the old shape with one agent, and the current one with several."""

import json
import re
from dataclasses import dataclass, field, replace
from pathlib import Path

from app.exchange.readers.conversations.findings import Findings
from app.exchange.readers.conversations.values import label_of
from app.exchange.readers.document import Document
from app.exchange.readers.notes.passages import passages_of
from app.exchange.readers.programs.fields import Dates, Fields
from app.exchange.readers.programs.letta_messages import turns_of
from app.exchange.readers.programs.sighting import dump_with
from app.exchange.readers.records import BadRecordError, add_problem, list_of
from app.exchange.reading import FreeText, Item, Reading
from app.exchange.sources import PASTED
from app.exchange.transcript import Transcript
from app.progress import Progress
from app.review.proposal import EntityRef, Proposal
from app.translation import tr
from store.errors import InvalidInputError
from store.vocabulary import EntityKind, SourceFormat, SourceType

_SIGN = re.compile(r"""\b(?:core_?memory|block_?ids|agents)["']?\s*:""", re.IGNORECASE)
_WRAPPED = re.compile(r'\s*+(?="(?:\s|\\[nrt])*+\{)')
_LINE_END = re.compile(r"\r\n?")
# Labels such as system/human/work.md and memory_persona have parts.
_LABEL_PARTS = re.compile(r"[^\W_]+")
_NO_ARCHIVE = tr(
    "An agent file does not hold the agent’s archival memory, so Letta may remember more than this."
)


@dataclass(slots=True)
class _Block:
    fields: Fields
    # The names of the agents that have it.
    agents: list[str] = field(default_factory=list)


def read(document: Document, progress: Progress) -> Reading | None:
    wrapped = _WRAPPED.match(document.text)
    if not wrapped:
        return _read(document, progress)
    try:
        inner = json.loads(document.text, strict=False)
    except ValueError:
        return None
    reading = _read(Document(inner, progress, document.name, document.path), progress)
    if reading:
        # The lines of the text inside the string are not lines of the file.
        line = 1 + wrapped[0].count("\n")
        reading.items = [replace(one, line=line, last_line=None) for one in reading.items]
        reading.problems = [replace(one, line=line) for one in reading.problems]
    return reading


def _read(document: Document, progress: Progress) -> Reading | None:
    dump = dump_with(_SIGN, document, progress)
    files = [one for one in dump.records if _is_old(one) or _is_current(one)] if dump else []
    if not dump or not files:
        return None
    reading = Reading(SourceFormat.LETTA, problems=dump.problems)
    agents = [one for file in files for one in _agents(file)]
    blocks = [one for file in files for one in _blocks(file, reading)]
    messages = (one for agent in agents for one in agent.children("messages"))
    dated = (*messages, *(block.fields for block in blocks))
    # The old shape writes UTC without saying so.
    dates = Dates((one.value("updated_at", "created_at") for one in dated), bare_is_utc=True)
    for block in progress.over(tr("Checking memories"), blocks):
        try:
            reading.items += _statements(block, dates)
        except (BadRecordError, InvalidInputError) as error:
            add_problem(
                reading.problems,
                block.fields.line,
                tr("A block was left out. {error}", error=error),
            )
    findings = Findings()
    for agent in progress.over(tr("Reading conversations"), agents):
        if turns := tuple(turns_of(agent, dates, findings, progress)):
            transcript = Transcript(
                path=document.path or Path(PASTED),
                format=SourceFormat.LETTA,
                turns=turns,
                ref=_name(agent),
                title=_name(agent),
                started_at=turns[0].said_at,
            )
            reading.transcripts.append(transcript)
    for problem in findings.problems:
        add_problem(reading.problems, problem.line, problem.message)
    by_person = [turn.by_person for one in reading.transcripts for turn in one.turns]
    reading.counts = {"agents": len(agents), "blocks": len(blocks)}
    reading.counts |= {"user": by_person.count(True), "assistant": by_person.count(False)}
    remarks = (remark.value.format(times) for remark, times in findings.remarks.items())
    reading.notes += [_NO_ARCHIVE, *dates.notes(), *remarks]
    return reading


def _is_old(record: Fields) -> bool:
    return isinstance(record.value("core_memory"), list)


def _is_current(record: Fields) -> bool:
    if any(agent.has("block_ids") for agent in record.children("agents")):
        return True
    return record.has("agents") and any(one.has("value") for one in record.children("blocks"))


def _agents(file: Fields) -> list[Fields]:
    return [file] if _is_old(file) else file.children("agents")


def _name(agent: Fields) -> str | None:
    name = label_of(agent.value("name"))
    return name if name and any(map(str.isalnum, name)) else None


def _blocks(file: Fields, reading: Reading) -> list[_Block]:
    """Each once, however many agents have it, and also if none does."""
    listed = file.value("core_memory" if _is_old(file) else "blocks")
    entries = [one for one in list_of(listed) if one is not None]
    blocks = [_Block(one) for one in entries if isinstance(one, Fields)]
    for _ in range(len(entries) - len(blocks)):
        add_problem(reading.problems, file.line, tr("A block is not a JSON object."))
    by_id = {block.fields.label("id"): block for block in blocks}
    for agent in _agents(file):
        ids = dict.fromkeys(
            one for one in list_of(agent.value("block_ids")) if isinstance(one, str)
        )
        own = blocks if agent is file else [by_id[one] for one in ids if one in by_id]
        if len(own) < len(ids):
            add_problem(
                reading.problems, agent.line, tr("An agent has blocks that the file lacks.")
            )
        if name := _name(agent):
            for block in own:
                block.agents.append(name)
    return blocks


def _statements(block: _Block, dates: Dates) -> list[Item]:
    fields, agent = block.fields, next(iter(block.agents), None)
    label = label_of(fields.value("label"))
    parts = _LABEL_PARTS.findall((label or "").lower())
    is_persona = "persona" in parts and "human" not in parts
    about_owner = "human" in re.split(r"[/.]", (label or "").lower())
    whole = Proposal(
        "",
        subject=EntityRef(agent, EntityKind.THING, "Letta agent") if agent and is_persona else None,
        # An agent cannot write to a block that is read-only.
        source_type=SourceType.EXPLICIT
        if fields.value("read_only") is True
        else SourceType.OBSERVED,
        said_at=dates.read(fields, "updated_at", "created_at"),
        source_ref=", ".join(
            filter(None, [f"Letta {agent or ''}".strip(), label and f"block {label}"])
        ),
        speaker=agent if len(block.agents) == 1 else None,
    )
    title = () if about_owner or not parts else (" ".join(parts),)
    return [
        Item(
            fields.line,
            replace(whole, statement=passage.text),
            fields.last_line if fields.last_line > fields.line else None,
            free_text=None if is_persona else FreeText((*title, *passage.headings), about_owner),
        )
        for passage in passages_of(_LINE_END.sub("\n", fields.text("value") or ""))
    ]
