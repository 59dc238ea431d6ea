from tests.benchmarks.realistic import further_rows, realistic_queries, realistic_rows
from tests.benchmarks.side_by_side.bench import Bench
from tests.benchmarks.side_by_side.report import in_words
from tests.support.vaults import import_rows


def test_realistic_memories_are_all_taken_in_and_each_query_has_its_memory(vault, tmp_path):
    rows = list(realistic_rows(300))
    assert rows == list(realistic_rows(300)) != list(realistic_rows(300, seed=2))
    report = import_rows(vault, tmp_path / "rows.jsonl", rows + further_rows(20, 300, "news"))
    assert (report.memories, report.pending, report.duplicates) == (320, 0, 0)
    for query in realistic_queries(30, 300):
        assert query.row in rows and query.keywords in query.row["statement"]


def test_the_report_tells_a_met_target_from_a_missed_one(tmp_path):
    sizes = {}
    for size, ours, theirs in ((10_000, 10, 35), (100_000, 40, 360)):
        bench = Bench(tmp_path, size, tmp_path, None)
        bench.record("recall by keywords", [ours, ours, 900])
        bench.record("reference search, one per entity", [theirs])
        sizes[size] = bench.figures()
    text = in_words({"machine": {}, "peers": {}, "sizes": sizes, "failed": []})
    rows = [[cell.strip() for cell in line.split("|")[2:-1]] for line in text.splitlines()]
    assert ["10 (900) ms", "40 (900) ms"] in rows
    assert rows[-3:] == [
        ["10,000", "3.50", "at least 3", "met"],
        ["100,000", "9", "at least 10", "MISSED"],
        ["10,000 to 100,000", "4", "at most 3", "MISSED"],
    ]
