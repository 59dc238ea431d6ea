from app.search.browse import Selection, browse
from tests.benchmarks.realistic import realistic_rows
from tests.support.vaults import import_rows


def test_a_search_with_a_limit_gives_the_start_of_the_whole_list(vault, tmp_path):
    import_rows(vault, tmp_path / "rows.jsonl", list(realistic_rows(300)))
    for text in ("the", "b*", "budget OR review", "the kind:decision"):
        whole = browse(vault, Selection(text=text)).ids
        assert len(whole) > 10
        assert browse(vault, Selection(text=text, limit=10)).ids == whole[:10]
