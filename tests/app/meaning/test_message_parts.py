from hypothesis import given, settings
from hypothesis import strategies as st

from app.meaning.parts import MOST_PARTS, PART_BYTES, spans_of

PIECES = st.sampled_from(["word ", "Stop. ", "\n", "林小雨", "x" * 300, "🙂" * 40, "Ask why? " * 9])


@settings(max_examples=100, derandomize=True)
@given(st.lists(PIECES, max_size=12).map("".join))
def test_parts_fit_and_lose_no_letter(text):
    parts = [text[start:end] for start, end in spans_of(text)]
    assert all(len(one.encode()) <= PART_BYTES for one in parts)
    assert [*filter(str.isalnum, "".join(parts))] == [*filter(str.isalnum, text)]


def test_a_huge_text_keeps_its_start_and_its_end():
    text = "Here is the log. " + "A line of it.\n" * 5000 + "Why does it crash?"
    spans = spans_of(text)
    assert (len(spans), spans[0][0], spans[-1][1]) == (MOST_PARTS, 0, len(text))
