from pathlib import PurePosixPath

import pytest

from app.exchange.readers import read_file
from app.exchange.readers.formats import read_bytes
from app.exchange.readers.found_file import FoundFile
from app.exchange.readers.notes.tree import read_tree
from app.progress import Progress


@pytest.fixture(scope="session")
def pasted():
    def read_text(text, name=""):
        return read_bytes(text if isinstance(text, bytes) else text.encode(), Progress(), name)

    return read_text


@pytest.fixture
def write(tmp_path):
    def write_files(files):
        for way, content in files.items():
            path = tmp_path / way
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path

    return write_files


@pytest.fixture
def read_path():
    """A file's one reading, or a folder's readings, as a list."""

    def read(root, *, only_known=False):
        if root.is_file():
            return [read_file(root, Progress())]
        files = [
            FoundFile(PurePosixPath(path.relative_to(root).as_posix()), path, path.read_bytes)
            for path in root.rglob("*.md")
        ]
        return read_tree(root, files, Progress(), only_known=only_known)

    return read
