"""What an import, or reading a source again, came to: as lines and as JSON."""

from typing import Any

from app import wording
from app.beliefs.untouched import untouched_in_full
from app.codec import to_plain
from app.exchange.importing import ImportReport
from app.exchange.linking import Refreshed
from app.exchange.origins import origin_of
from app.exchange.sources import CONVERSATION_FORMATS, FORMAT_NAMES, LinkView
from app.vocabulary import EntityKind
from ui.cli.conversation_layout import import_lines
from ui.cli.lines import local_time, section

_LISTED = 20
_COPIED = (
    *("format", "memories", "conversations", "messages", "skipped", "pending", "masked"),
    *("sensitive", "duplicates", "forgotten", "problems", "notes", "source_id", "source_ids"),
    *("stores", "names", "flagged", "deleted", "deleted_statements", "ended"),
)


def import_document(report: ImportReport, *, dry_run: bool) -> dict[str, Any]:
    document = {name: to_plain(getattr(report, name)) for name in _COPIED}
    document |= {"untouched": untouched_sentences(report), "dry_run": dry_run}
    if report.format in CONVERSATION_FORMATS or report.conversations:
        document |= {"blanked": sum(report.blanked.values()), "held_back": report.held_back}
    return document


def untouched_sentences(report: ImportReport) -> list[str]:
    formats = [store.format for store in report.stores] or [report.format]
    origins = dict.fromkeys(filter(None, map(origin_of, formats)))
    return untouched_in_full(origins)


def report_lines(report: ImportReport, *, dry_run: bool) -> list[str]:
    if not report.stores:
        return import_lines(report, dry_run=dry_run)
    counts = {
        "Waiting in the inbox": report.pending,
        "Of those, held as sensitive": report.sensitive,
        "With a secret masked": report.masked,
        "No longer in use, so retired or expired": report.ended,
        **{f"New {_plural(kind)}": count for kind, count in report.new_entities.items()},
        "Skipped, already in the vault": report.duplicates,
        "Skipped, once forgotten (see --bring-back)": report.forgotten,
        "Skipped, marked deleted there (see --include-deleted)": report.deleted_left_out,
        "Skipped, with a problem": len(report.problems),
    }
    what = wording.memories(report.memories)
    if report.conversations:
        messages = wording.counted(report.messages, "message")
        what += f", and {messages} in {wording.counted(report.conversations, 'conversation')}"
    formats = dict.fromkeys(FORMAT_NAMES[store.format] for store in report.stores)
    stores = [f"{one.path} ({one.items:,})" for one in report.stores]
    names = [f"{one.name} ({one.kind}, {one.memories:,})" for one in report.names]
    flagged = [f"{one.statement} [{', '.join(one.flags)}]" for one in report.flagged]
    return [
        f"{'Would import' if dry_run else 'Imported'} {what} ({'; '.join(formats)}).",
        *(f"  {what}: {count:,}" for what, count in counts.items() if count),
        *section("Found in", _first(stores if len(stores) > 1 else [])),
        *section("For example", report.examples if dry_run else ()),
        *section("Names found in the text", _first(names)),
        *section("Looks sensitive", _first(flagged if dry_run else [])),
        *section("Marked deleted there, but still kept", _first(list(report.deleted_statements))),
    ]


def refresh_lines(refreshed: Refreshed) -> list[str]:
    lines = ["Nothing is new or changed."]
    if refreshed.new or refreshed.changed:
        lines = [f"Waiting in the inbox: {refreshed.new:,} new, {refreshed.changed:,} changed."]
    return [*lines, *([_gone(refreshed.gone)] if refreshed.gone else [])]


def link_state(link: LinkView) -> str:
    sentences = [f"Linked, last read {local_time(link.read_at)}."]
    if link.unreadable:
        sentences.append("It cannot be read now; “memlens source refresh” says why.")
    return " ".join([*sentences, *([_gone(len(link.gone_ids))] if link.gone_ids else [])])


def _gone(count: int) -> str:
    return f"No longer in the source, but still current here: {wording.memories(count)}."


def _first(lines: list[str]) -> list[str]:
    more = len(lines) - _LISTED
    return [*lines[:_LISTED], *([f"and {more:,} more (see --json)"] if more > 0 else [])]


def _plural(kind: EntityKind) -> str:
    return "people" if kind is EntityKind.PERSON else f"{kind}s"
