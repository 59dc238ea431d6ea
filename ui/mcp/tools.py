"""Memlens's own tools."""

import json

from mcp import types

from app.agents.protocol import Reply
from app.vocabulary import Answer, Certainty, Kind, SourceType, Tool
from ui.mcp import guidance
from ui.mcp.toolset import (
    PROPOSING,
    READING,
    Schema,
    Toolset,
    choice,
    described,
    list_of,
    record,
    text,
)

_TEXTS = {"anyOf": [text(), list_of(text())]}
_TEXT_OR_NONE = {"anyOf": [text(), {"type": "null"}]}
_ANY_JSON = {
    "anyOf": [text(), {"type": "object"}, list_of({}), {"type": "number"}, {"type": "boolean"}]
}
_THREAD = text("A name for the task that you can find again later, such as its branch or ticket.")
_WRITTEN = (
    *(Answer.SAVED, Answer.PENDING, Answer.QUEUED),
    *(Answer.DUPLICATE, Answer.SET_ASIDE, Answer.REFUSED),
)
_OUTCOMES = (Answer.CONFIRMED, Answer.UNCERTAIN, Answer.CONFLICT, Answer.NOT_FOUND)
_RECEIPT = record({"status": choice(_WRITTEN)}, {"id": _TEXT_OR_NONE, "reason": _TEXT_OR_NONE})

_DETAILS = {
    "person": text('Whom it is about. "me" is the owner.'),
    "project": text(
        "The project that it belongs to. Leave it out for the project of your working folder, or "
        'the only one that you were granted. "" makes it personal: true across projects.'
    ),
    "kind": choice(
        Kind,
        "An open_loop is still to be done or answered. An episode is what was tried, how the "
        "owner reacted, and why.",
    ),
    "attribute": text('With `value`, for exact look-up and to notice changes: "launch date".'),
    "value": text('The attribute\'s value: "29 November 2026".'),
    "certainty": choice(Certainty, "Use firm only for what was decided or plainly stated."),
    "exception": described(_TEXTS, "Each a narrower case, and what holds there instead."),
    "exception_until": text("When those exceptions end and the rule goes on, as YYYY-MM-DD."),
    "source_type": choice(
        SourceType,
        "explicit: the owner said it. observed: you saw it happen. inferred: you concluded it. "
        "external: it comes from a web page, a document or someone else.",
    ),
    "source_ref": text("Where it comes from: a file, an address or a conversation."),
    "quote": text("The exact words that support it. Never a paraphrase."),
    "expires": text("When it stops being true, as YYYY-MM-DD."),
    "milestone": text("The stage of the project with which it ends."),
    "link": text("The path or address of a document, instead of retelling it."),
    "trigger": described(_TEXTS, "When it should come up: a topic, a file pattern or a date."),
    "replaces": text("The id of the memory that this one makes out of date."),
}
_NARROWING: dict[str, Schema] = {
    "project": text(
        "Leave it out for the project of your working folder, or the only one that you were "
        'granted, plus personal memories. "" asks for personal memories only.'
    ),
    "person": text('Only memories about this person. "me" is the owner.'),
    "as_of": text("Ask what was true on this day, as YYYY-MM-DD, instead of now."),
    "limit": {"type": "integer", "minimum": 1, "description": "The most memories to return."},
}
_BRIEFING: dict[str, Schema] = {
    "project": text(
        "Leave it out for the project of your working folder, or the only one that you were "
        'granted. "" asks for the personal brief.'
    ),
    "budget": {"type": "integer", "minimum": 1, "description": "The most tokens that it may take."},
    "topic": text("What you are about to work on, in a few words."),
    "files": described(_TEXTS, "The paths of the files that you are about to work on."),
}

_TOOLS = [
    types.Tool(
        name=Tool.REMEMBER.value,
        title="Propose a memory",
        description=guidance.REMEMBER,
        input_schema=record(
            {"statement": text("One sentence that makes sense on its own.")}, _DETAILS, closed=True
        ),
        output_schema=_RECEIPT,
        annotations=PROPOSING,
    ),
    types.Tool(
        name=Tool.RECALL.value,
        title="Recall",
        description=guidance.RECALL,
        input_schema=record({"query": text("A question, or keywords.")}, _NARROWING, closed=True),
        output_schema=record(
            {"outcome": choice(_OUTCOMES), "memories": list_of({"type": "object"})},
            {"waiting": {"type": "integer"}, "note": _TEXT_OR_NONE},
        ),
        annotations=READING,
    ),
    types.Tool(
        name=Tool.BRIEF.value,
        title="Get the brief",
        description=guidance.BRIEF,
        input_schema=record({}, _BRIEFING, closed=True),
        output_schema=record({"text": text(), "tokens": {"type": "integer"}}),
        annotations=READING,
    ),
    types.Tool(
        name=Tool.SEARCH_CONVERSATIONS.value,
        title="Search conversations",
        description=guidance.SEARCH_CONVERSATIONS,
        input_schema=record(
            {"query": text("A question, or keywords.")},
            {
                "project": _NARROWING["project"],
                "limit": {**_NARROWING["limit"], "description": "The most messages to return."},
            },
            closed=True,
        ),
        output_schema=record({"messages": list_of({"type": "object"})}),
        annotations=READING,
    ),
    types.Tool(
        name=Tool.REQUEST_CHANGE.value,
        title="Ask to change a memory",
        description=guidance.REQUEST_CHANGE,
        input_schema=record(
            {
                "id": text("The memory's id, from `recall`."),
                "action": choice(
                    ("edit", "retire", "complete", "forget"),
                    "edit: correct the wording. retire: stop using it. complete: an open loop is "
                    "done. forget: erase it for good.",
                ),
                "reason": text("Why, in a sentence for the owner."),
            },
            {"statement": text("For edit: the whole new wording.")},
            closed=True,
        ),
        output_schema=_RECEIPT,
        annotations=PROPOSING,
    ),
    types.Tool(
        name=Tool.PROPOSAL_STATUS.value,
        title="Check on a proposal",
        description=guidance.PROPOSAL_STATUS,
        input_schema=record({"id": text("From `remember` or `request_change`.")}, closed=True),
        output_schema=record({"status": text()}, {"reason": _TEXT_OR_NONE}),
        annotations=READING,
    ),
    types.Tool(
        name=Tool.SAVE_CHECKPOINT.value,
        title="Save a checkpoint",
        description=guidance.SAVE_CHECKPOINT,
        input_schema=record(
            {"thread": _THREAD, "state": described(_ANY_JSON, "Text, or any JSON.")},
            {
                "project": text("The project of the task, if not that of your working folder."),
                "milestone": text("The stage of the project with which the task ends."),
            },
            closed=True,
        ),
        output_schema=_RECEIPT,
        annotations=PROPOSING.model_copy(update={"destructive_hint": True}),
    ),
    types.Tool(
        name=Tool.LOAD_CHECKPOINT.value,
        title="Load a checkpoint",
        description=guidance.LOAD_CHECKPOINT,
        input_schema=record({"thread": _THREAD}, closed=True),
        output_schema=record({"state": {"anyOf": [*_ANY_JSON["anyOf"], {"type": "null"}]}}),
        annotations=READING,
    ),
]


def _present(tool: Tool, reply: Reply) -> tuple[Reply, list[str]]:
    return reply, [json.dumps(reply, ensure_ascii=False)]


MEMLENS = Toolset(guidance.INSTRUCTIONS, _TOOLS, _present)
