import pytest

from app.exchange.readers import read_file
from app.progress import Progress


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    """Reads text or bytes from a file whose name gives no hint of its format."""
    path = tmp_path_factory.mktemp("readers") / "memories.dat"

    def read_content(content, progress=None):
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_file(path, progress or Progress())

    return read_content
