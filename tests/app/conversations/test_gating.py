from app.review.rules import set_rule
from app.vocabulary import Rule, Setting
from tests.support.talks import import_talks, talk, texts


def test_a_sentence_that_is_allowed_does_not_let_in_one_that_is_refused(vault):
    set_rule(vault, Rule.OTHERS_HEALTH, Setting.ALLOW)
    set_rule(vault, Rule.OWN_HEALTH, Setting.REFUSE)

    import_talks(vault, talk("a", "My sister has asthma. I have diabetes. The ferry is late."))

    assert texts(vault) == {"a:0": "My sister has asthma. […] The ferry is late."}
