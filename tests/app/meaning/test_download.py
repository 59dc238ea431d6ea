"""Getting the standard model, from a hub of the test's own."""

import errno

import pytest

from app.errors import CancelledError, StorageError
from app.meaning import standard
from app.meaning.download import delete_download, download, is_downloaded
from app.meaning.errors import DownloadError, HubUnreachableError
from app.meaning.files import files_in, standard_folder
from app.progress import Progress
from tests.support.hub import hub  # noqa: F401


@pytest.fixture
def server(request):
    return request.getfixturevalue("hub")


def kept():
    files = standard_folder().rglob("*")
    return sorted(path.name for path in files if path.is_file() and path.suffix != ".lock")


def test_it_comes_once_with_progress_and_without_the_owners_token(server, monkeypatch):
    monkeypatch.setenv("HF_TOKEN", "hf_invented")
    reports = []

    assert download(Progress(lambda _, *counts: reports.append(counts)))

    assert files_in(standard_folder()).digest() == standard.DIGEST
    assert len(reports) > 100 and reports == sorted(reports) and len(set(reports[-1])) == 1
    assert not download()
    assert len(server.requests) == 2 and "hf_invented" not in str(server.requests)
    assert delete_download() and not is_downloaded() and not delete_download()


def test_only_a_damaged_file_is_fetched_again(server):
    download()
    (standard_folder() / "tokenizer.json").write_text("{}")
    (standard_folder() / "tokenizer.json.killed.part").touch()
    assert not is_downloaded()

    download()

    assert is_downloaded() and len(server.requests) == 3
    assert kept() == ["model_quantized.onnx", "tokenizer.json"]


@pytest.mark.parametrize(
    ("setting", "value", "said"),
    [
        ("alter", lambda content: content[:-1] + b"!", "not the file that Memlens expects"),
        ("alter", lambda content: content + b"!", "not the file that Memlens expects"),
        ("alter", lambda _: b"<html>Sign in</html>", "sign-in page"),
        ("status", 503, "HTTP 503"),
        ("cut", True, "connection broke"),
    ],
)
def test_nothing_is_kept_of_a_bad_answer(server, setting, value, said):
    setattr(server, setting, value)
    with pytest.raises(DownloadError, match=said):
        download()
    assert kept() == []


def test_a_hub_that_does_not_answer(server):
    server.shutdown()
    server.socket.close()
    with pytest.raises(HubUnreachableError, match="Check your connection"):
        download()


def test_cancelling_keeps_nothing(server):
    progress = Progress(lambda _, done, __: done and progress.cancel())
    with pytest.raises(CancelledError):
        download(progress)
    assert kept() == []


def test_a_full_disk_is_named(server, monkeypatch):
    def refuse(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("os.fsync", refuse)
    with pytest.raises(StorageError, match="No space left"):
        download()
    assert kept() == []
