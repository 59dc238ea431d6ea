"""`memlens model`, and what other commands do about search by meaning."""

import json
import signal

import pytest

from app.meaning.indexing import Shelf
from app.meaning.model import Model
from tests.support.commands import run
from tests.support.hub import hub  # noqa: F401
from tests.support.meaning import stored_vectors, waiting, with_meaning, without_the_extra
from tests.support.service import DirectAgent
from tests.support.tiny_models import tiny_model
from tests.support.vaults import add
from ui.cli import meaning

BRIEF = "Prefers brief executive summaries"


def found(result):
    assert result.code == 0, result
    return [one["statement"] for one in result.json["memories"]]


@pytest.mark.usefixtures("hub")
def test_from_downloading_to_deleting(vault, tmp_path):
    early = run(tmp_path / "none", "model", "download", plain=True)
    assert "24 MB" in early.err and "memlens init" in early.out
    add(vault, BRIEF)

    on = run(vault, "model", "download")

    assert on.err == ""
    assert [on.json[key] for key in ("on", "read", "waiting")] == [True, 1, 0]
    off = run(vault, "model", "off", "--delete").json
    assert [off[key] for key in ("on", "downloaded", "deleted")] == [False, False, True]
    assert stored_vectors(vault) == 0
    log = run(vault, "activity", plain=True).out
    assert "turned on search by meaning" in log and "turned off search by meaning" in log
    assert "is off" in run(vault, "model", "index").json["error"]["message"]


@pytest.mark.usefixtures("hub")
def test_a_folder_of_ones_own_is_never_deleted(vault, tmp_path):
    tiny_model(tmp_path / "mine")
    assert run(vault, "model", "use", tmp_path / "mine").json["model"] == "mine"
    (tmp_path / "mine/tokenizer.json").unlink()
    assert "no tokenizer.json" in run(vault, "model", "status").json["trouble"]
    assert not run(vault, "model", "off", "--delete").json["deleted"]
    assert (tmp_path / "mine/model.onnx").exists()


def test_a_search_reads_a_modest_backlog_and_mentions_a_large_one(vault, monkeypatch):
    add(with_meaning(vault), BRIEF)
    with monkeypatch.context() as patch:
        patch.setitem(meaning._MODEST, Shelf.MEMORIES, 0)
        assert "Not yet read for search by meaning: 1" in run(vault, "search", "brief").err
    assert found(run(vault, "recall", "keep reports short")) == [BRIEF]


def test_an_import_reads_what_came_in_and_survives_ctrl_c(vault, tmp_path, monkeypatch, request):
    # Tests that a shell started in the background ignore the signal.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    request.addfinalizer(lambda: signal.signal(signal.SIGINT, before))

    def bring(*statements):
        (tmp_path / "rows.json").write_text(json.dumps([{"statement": s} for s in statements]))
        return run(vault, "import", tmp_path / "rows.json")

    with_meaning(vault)
    bring(BRIEF)
    assert stored_vectors(vault) == 1
    vector = Model.vector

    def interrupted(model, text):
        if waiting(vault).due:
            signal.raise_signal(signal.SIGINT)
        return vector(model, text)

    with monkeypatch.context() as patch:
        patch.setattr(Model, "vector", interrupted)
        result = bring("Keeps bees", "Rows a boat")
    assert (result.code, result.json["memories"]) == (0, 2)
    assert "It is all saved" in result.err
    assert run(vault, "model", "index").json["read"] == 2


def test_everything_works_by_words_without_the_extra(vault, tmp_path, monkeypatch):
    first = add(vault, BRIEF)
    with_meaning(vault)
    without_the_extra(monkeypatch)
    agent = DirectAgent(vault)
    (tmp_path / "rows.csv").write_text("statement\nKeeps bees\n")

    assert run(vault, "add", "Rows a boat").code == 0
    assert run(vault, "import", tmp_path / "rows.csv").json["memories"] == 1
    search = run(vault, "search", "summaries")
    assert found(search) == [BRIEF] and "pip install" in search.err
    assert agent.recalled("bees") == ["Keeps bees"]
    assert agent.remember("Always commutes by bicycle")["status"] == "pending"
    assert found(run(vault, "inbox")) == ["Always commutes by bicycle"]
    assert run(vault, "forget", first, "--yes").json["verified"]
    assert stored_vectors(vault) == 0
    assert run(vault, "doctor").code == 0
    assert not run(vault, "model", "status").json["installed"]
    assert "pip install" in run(vault, "model", "download").json["error"]["message"]
    assert not run(vault, "model", "off").json["on"]
