import json

import pytest

from tests.support.transcripts import read_all


@pytest.fixture
def write(tmp_path):
    """Writes bytes, or a value as JSON, by default under a name that gives no hint."""

    def write_content(content, name="talk.dat"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        return path

    return write_content


@pytest.fixture
def read(write):
    return lambda content: read_all(write(content))
