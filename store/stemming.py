"""Whoosh's English stemmer, spared the steps that a word's ending rules out.

Its later steps try some fifty endings one by one, which was most of the cost of indexing.
"""

from whoosh.lang import porter2

_ENDINGS_2 = tuple(rule[0] for rule in porter2.s2_triples)
_ENDINGS_3 = tuple(rule[0] for rule in porter2.s3_triples)
_ENDINGS_4 = (*porter2.s4_delete_list, "sion", "tion")
_ENDINGS_1B = tuple(porter2.s1b_suffixes)
_ANY_ENDING = ("s", "y", "e", "ll", *_ENDINGS_1B, *_ENDINGS_2, *_ENDINGS_3, *_ENDINGS_4)


def porter_stem(word: str) -> str:
    """For a word of ASCII letters."""
    if len(word) <= 2 or word in porter2.exceptional_forms or not word.islower():
        return str(porter2.stem(word))
    if not word.endswith(_ANY_ENDING):
        return word
    if "y" in word:
        word = porter2.capitalize_consonant_ys(word)
    r1, r2 = porter2.get_r1(word), porter2.get_r2(word)
    if word.endswith(("s", "ied")):
        word = porter2.step_1a(word)
    if word in porter2.exceptional_early_exit_post_1a:
        return word
    if word.endswith(_ENDINGS_1B):
        word = porter2.step_1b(word, r1)
    word = porter2.step_1c(word)
    if word.endswith(_ENDINGS_2):
        word = porter2.step_2(word, r1)
    if word.endswith(_ENDINGS_3):
        word = porter2.step_3(word, r1, r2)
    if word.endswith(_ENDINGS_4):
        word = porter2.step_4(word, r2)
    return str(porter2.step_5(word, r1, r2)).replace("Y", "y")
