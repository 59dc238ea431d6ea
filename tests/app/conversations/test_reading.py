import pytest

from app.beliefs.editing import add_memory
from app.conversations.reading import draft_from, find_passage, passage_of, span_of
from app.errors import InvalidInputError, NotFoundError
from app.forgetting.erase import forget
from app.forgetting.target import Target
from tests.support.talks import import_talks, messages, talk
from tests.support.vaults import view

SAID = "Hm, let me think. The quay closes at dusk. Anyway."


def test_any_passage_can_be_kept_and_opens_again_where_it_stood(vault):
    report = import_talks(vault, talk("a", "Hello", f"> {SAID}"), project="Port")
    passage = find_passage(vault, "a:1", "the QUAY closes at dusk")

    [id_] = add_memory(vault, draft_from(vault, passage.message_id, passage.span)).memory_ids

    memory = view(vault, id_)
    [evidence] = memory.evidence
    assert (memory.status, memory.project.name) == ("current", "Port")
    assert (evidence.quote, evidence.source_id) == ("The quay closes at dusk", report.source_id)
    assert passage_of(vault, evidence.message_id, evidence.quote) == passage
    [citation] = messages(vault)["a:1"].citations
    assert (citation.memory_id, citation.span) == (id_, passage.span)


def test_a_passage_needs_a_word_and_a_message(vault):
    report = import_talks(vault, talk("a", SAID))
    message_id = messages(vault)["a:0"].id
    with pytest.raises(InvalidInputError, match="at least one word"):
        draft_from(vault, message_id, (2, 4))
    with pytest.raises(NotFoundError, match="not in that message"):
        find_passage(vault, "a:0", "at dawn")
    draft = draft_from(vault, message_id)
    forget(vault, Target(source_ids=(report.source_id,)))
    with pytest.raises(InvalidInputError, match="erased meanwhile"):
        add_memory(vault, draft)


def test_a_quote_that_was_cut_is_found_by_what_is_left():
    start, end = span_of("[…] quay closes at dusk", SAID)
    assert SAID[start:end] == "quay closes at dusk"
    assert span_of("Nothing like it", SAID) == (0, len(SAID))
