from dataclasses import astuple

import pytest

from app.selection.scoring.reasons import REASONS
from app.selection.scoring.weights import weights_of
from resources.words import word_lists_by_language

LISTS = word_lists_by_language("cues")


@pytest.mark.parametrize("language", LISTS)
def test_each_weight_has_a_reason(language):
    assert {cue for group in astuple(weights_of(language)) for cue in group} == set(REASONS)


@pytest.mark.parametrize("language", ["da", "pl"])
def test_a_language_has_every_list_that_english_weighs(language):
    assert set(LISTS["en"]) & set(REASONS) <= set(LISTS[language])


def test_a_language_changes_only_the_weights_that_it_names():
    english, polish = weights_of("en").lasting, weights_of("pl").lasting
    assert {cue for cue in english if english[cue] != polish[cue]} == {"directive"}
