import pytest

from tests.support.brief_files import Index


@pytest.fixture
def index(vault, tmp_path):
    return Index(vault, tmp_path / "work")
