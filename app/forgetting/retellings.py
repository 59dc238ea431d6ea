"""Finds the sentences, in any conversation, that say a forgotten memory in nearly its words."""

from collections import defaultdict
from collections.abc import Iterable
from math import ceil

from app.forgetting.passages import Cuts
from app.progress import Progress
from app.review.detectors import sentences
from app.search.meaningful import meaningful_stems
from app.translation import tr
from store.records import Memory
from store.tables.conditions import Readable, Terms
from store.tables.eraser import Doomed
from store.transaction import Transaction
from store.words import normal_form

# Of a statement's words. Two of three is too few: that Bo keeps bees is not that Ida does.
_SHARE_NEEDED = 0.75
_FEWEST_WORDS, _MOST_WORDS = 3, 40
_MESSAGES_READ_EACH = 200
_MOST_STATEMENTS = 1_000


def cut_retellings(
    cuts: Cuts,
    tx: Transaction,
    doomed: Doomed,
    wordings: Iterable[Memory | str],
    progress: Progress,
) -> None:
    """The memory need not cite them: an agent may have proposed it in its own words."""
    going = set(tx.eraser.conversation_ids(doomed))
    if tx.conversations.size().conversations == len(going):
        return
    said = (one if isinstance(one, str) else one.statement for one in wordings)
    statements = list(dict.fromkeys(said))[:_MOST_STATEMENTS]
    sought: dict[str, list[set[str]]] = defaultdict(list)
    for statement in progress.over(tr("Looking for copies"), statements):
        stems = meaningful_stems([statement])
        if _FEWEST_WORDS <= len(stems) <= _MOST_WORDS:
            terms = [Terms((one,)) for one in sorted(stems)]
            for hit in tx.message_index.find(terms, Readable(), _MESSAGES_READ_EACH):
                if hit.conversation_id not in going:
                    sought[hit.message_id].append(stems)
    messages = tx.passages.messages(sought)
    kept = _quotes_that_stay(tx, doomed, {one.conversation_id for one in messages})
    for cell, id_, _, content in progress.over(tr("Looking for copies"), messages):
        if _retells(content, sought[id_]):
            spans = (
                (start, end)
                for start, end in sentences(content)
                if _retells(content[start:end], sought[id_])
                and not _is_quoted(content[start:end], kept[id_])
            )
            cuts.add(cell, content, spans)


def _retells(text: str, statements: list[set[str]]) -> bool:
    present = meaningful_stems([text])
    return any(len(stems & present) >= ceil(_SHARE_NEEDED * len(stems)) for stems in statements)


def _is_quoted(sentence: str, quotes: list[str]) -> bool:
    """Then it is another memory's passage, and that memory is offered if it says the same."""
    form = normal_form(sentence)
    return any(quote in form or form in quote for quote in quotes)


def _quotes_that_stay(
    tx: Transaction, doomed: Doomed, conversation_ids: set[str]
) -> dict[str | None, list[str]]:
    quotes = defaultdict(list)
    for one in tx.messages.citing(conversation_ids):
        if one.memory_id not in doomed.memories and (form := normal_form(one.quote or "")):
            quotes[one.message_id].append(form)
    return quotes
