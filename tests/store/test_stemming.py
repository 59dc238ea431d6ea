import random
import string

from whoosh.lang import porter2

from store.stemming import porter_stem

ENDINGS = [
    *("", "s", "es", "ies", "ied", "sses", "us", "ss", "eed", "eedly", "y", "ly", "e", "l", "ll"),
    *("sion", "tion", *porter2.s1b_suffixes, *porter2.s4_delete_list),
    *(rule[0] for rule in (*porter2.s2_triples, *porter2.s3_triples)),
]


def test_every_stem_is_the_one_that_existing_indexes_hold():
    chance = random.Random(1)
    words = [*porter2.exceptional_forms, *porter2.exceptional_early_exit_post_1a, "Yelling"]
    for _ in range(10_000):
        opening = chance.choice(("", "", "", "gener", "commun", "y"))
        middle = chance.choices(string.ascii_lowercase + "aeiouy" * 3, k=chance.randint(1, 6))
        words.append("".join([opening, *middle, *chance.choices(ENDINGS, k=chance.randint(0, 2))]))
    words += [f"{word}s" for word in words[:100]]

    assert list(map(porter_stem, words)) == list(map(porter2.stem, words))
