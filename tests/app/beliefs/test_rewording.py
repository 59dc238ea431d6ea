import pytest

from app.beliefs.rewording import value_in, with_parts


@pytest.mark.parametrize(
    ("statement", "value"),
    [
        ("The fee is €450 a day", "€450"),
        ("The fee is $400 a day.", "$400"),
        ("The fee is €400 a day", None),
        ("The fee is €450 a week", None),
        ("The fee is not €400 a day", None),
        ("The fee is", None),
    ],
)
def test_a_value_is_found_only_where_nothing_else_changed(statement, value):
    assert value_in(statement, "The fee is €400 a day", "€400") == value


def test_a_value_that_the_old_statement_lacks_is_not_guessed():
    assert value_in("It is on Monday", "It is on Friday", "2027-03-05") is None


@pytest.mark.parametrize(
    ("statement", "swapped"),
    [
        ("Since May, Ivo trains Bo", "Since May, Bo trains Ivo"),
        ("Ivo trains Bo, and Bo likes it", None),
        ("Ivo trains Bodil", None),
    ],
)
def test_parts_are_exchanged_only_where_each_stands_once(statement, swapped):
    assert with_parts(statement, ("Ivo", "trains", "Bo"), ("Bo", "trains", "Ivo")) == swapped
