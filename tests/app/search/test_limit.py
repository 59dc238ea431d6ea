import pytest

from app.errors import CancelledError
from app.progress import Progress
from app.search.browse import Selection, browse
from store import stopping
from tests.benchmarks.realistic import realistic_rows
from tests.support.vaults import add, import_rows


def test_a_search_with_a_limit_gives_the_start_of_the_whole_list(vault, tmp_path):
    import_rows(vault, tmp_path / "rows.jsonl", list(realistic_rows(300)))
    for text in ("the", "b*", "budget OR review", "the kind:decision"):
        whole = browse(vault, Selection(text=text)).ids
        assert len(whole) > 10
        assert browse(vault, Selection(text=text, limit=10)).ids == whole[:10]


def test_a_cancelled_search_stops_and_spoils_no_other(vault, monkeypatch):
    monkeypatch.setattr(stopping, "STEPS_BETWEEN_CHECKS", 5)
    bees, progress, search = add(vault, "Keeps bees"), Progress(), Selection(text="b*")
    with progress.stopping_lists():
        assert browse(vault, search).ids == [bees]
        progress.cancel()
        with pytest.raises(CancelledError):
            browse(vault, search)
    assert browse(vault, search).ids == [bees]
