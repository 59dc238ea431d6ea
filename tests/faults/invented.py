"""Statements that are neither duplicates nor rivals of each other."""

import random


def invented(seed, count):
    """They share no word but "near". Each ends in its marker."""
    chance = random.Random(seed)

    def word():
        return "".join(chance.choice("bdfgklmnprtvz") + chance.choice("aiou") for _ in range(5))

    return [f"{word().title()} {word()} {word()} near {word()}" for _ in range(count)]
