"""What the manual prints in bold is worded so in the window."""

import re
from itertools import pairwise

import pytest

from tests.docs.pages import PAGES, ROOT, tokens
from translating.messages import Message, read_source
from translations import SOURCE


@pytest.fixture(scope="module")
def window_words():
    found = read_source(ROOT, SOURCE)
    return {re.sub(r"&(?=\w)", "", one.forms[0]) for one in found if isinstance(one, Message)}


def bold_words(page):
    for before, token in pairwise(tokens(page)):
        if before.type == "strong_open":
            yield from token.content.split(" → ")


def test_bold_words_are_the_windows_own(window_words):
    bold = {(page, words) for page in PAGES for words in bold_words(page)}
    assert ("docs/guide.md", "Create a vault") in bold
    assert sorted(one for one in bold if one[1] not in window_words) == []
