import unicodedata

from hypothesis import given
from hypothesis import strategies as st

from store.needles import Matcher, Needles, squash
from store.words import locate_words, normal_form, words

texts = st.text(st.characters(exclude_categories=["Cs"]), max_size=40)
prose = st.text("abcé ß,.-林雨ก้हिИ🎉\u200d\u0301", max_size=30)


@given(texts | prose)
def test_the_quick_form_is_the_normal_form_without_spaces(text):
    assert squash(text) == normal_form(text).replace(" ", "").encode()


@given(texts | prose)
def test_located_words_are_the_words(text):
    assert [word.folded for word in locate_words(text)] == words(text)


@given(st.sampled_from(["Zoë Müller", "한국어", "ガイド", "Ирина Йорк", "tiếng Việt"]))
def test_composed_and_decomposed_text_agree(text):
    assert normal_form(unicodedata.normalize("NFD", text)) == normal_form(text)


@given(prose, prose, prose)
def test_a_phrase_is_found_and_located_wherever_it_stands(before, phrase, after):
    form = normal_form(phrase)
    if form:
        matcher = Matcher(Needles(frozenset([form])))
        text = f"{before} {phrase} {after}"
        assert matcher.found(text) == {form}
        assert {normal_form(text[start:end]) for start, end in matcher.phrase_spans(text)} == {form}


def test_only_whole_words_match_and_not_inside_kept_text():
    matcher = Matcher(Needles(frozenset(["ann"]), kept=frozenset(["ann lee"])))
    assert not matcher.found("Planning with Ann Lee")
    assert matcher.phrase_spans("Ann Lee met ANN.") == [(12, 15)]
