import pytest

pytest.register_assert_rewrite("tests.support.life_checks", "tests.support.life_steps")
