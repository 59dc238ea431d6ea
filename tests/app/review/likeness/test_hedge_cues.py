"""The quick look for a hedge must miss none that a full reading finds."""

import random

from app.review.likeness.certainty import _read_certainty, stated_certainty
from app.review.likeness.language import languages

FRAMES = ("The launch {} in spring.", "{}, det er i maj", "To jest {} (`x`)", "it's **{}**", "{}'s")


def test_every_hedge_in_every_spelling_is_still_found():
    chance, hedged = random.Random(1), 0
    for language in languages():
        lists = (*language.certainties.values(), language.spellings)
        phrases = [" ".join(words) for one in lists for words in one.meanings]
        pairs = [f"{one} {chance.choice(phrases)}" for one in phrases]
        for phrase in phrases + pairs:
            text = chance.choice((str, str.upper, str.title))(chance.choice(FRAMES).format(phrase))
            assert stated_certainty(text) is _read_certainty(text), text
            hedged += stated_certainty(text) is not None
    assert hedged > 100
