from hypothesis import given
from hypothesis import strategies as st

from app.search.browse import Group, Listing
from ui.desktop.memory_list.positions import runs_of, surviving_row, without

IDS = [f"m{number}" for number in range(12)]
SOME = st.sets(st.sampled_from(IDS))


@given(SOME)
def test_rows_stay_in_their_groups_and_empty_groups_go(gone):
    left = without(Listing(IDS, (Group(0, 4, flagged=True), Group(4, 8))), gone)
    members = {g.flagged: left.ids[g.start : g.start + g.count] for g in left.groups}
    expected = {True: IDS[:4], False: IDS[4:]}
    kept = {flag: [id_ for id_ in ids if id_ not in gone] for flag, ids in expected.items()}
    assert members == {flag: ids for flag, ids in kept.items() if ids}


@given(SOME, st.integers(0, 11))
def test_the_survivor_is_the_row_itself_the_next_or_the_last(gone, row):
    new = [id_ for id_ in IDS if id_ not in gone]
    removed_above = len(gone.intersection(IDS[:row]))
    expected = min(row - removed_above, len(new) - 1) if new else None
    assert surviving_row(IDS, row, new) == expected


@given(SOME)
def test_runs_cover_exactly_what_is_wanted(wanted):
    rows = [row for run in runs_of(IDS, wanted) for row in run]
    assert [IDS[row] for row in rows] == [id_ for id_ in IDS if id_ in wanted]
