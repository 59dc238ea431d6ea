from app.backups.making import back_up, save_backup
from app.beliefs.detail import memory_detail
from app.briefs.files.managing import stop_writing
from app.vocabulary import CopyKind
from tests.support.brief_files import FACT, Index
from tests.support.meaning import with_meaning
from tests.support.vaults import add, pass_time


def test_backups_and_reports_are_named_for_memories_older_than_they(vault, tmp_path):
    older = add(vault, "Keeps bees")
    back_up(vault)
    saved = save_backup(vault, tmp_path / "stick")
    with vault.write() as tx:
        for _ in range(2):
            tx.copies.record(CopyKind.REPORT, "/out/audit.html", vault.clock())
    pass_time(vault, minutes=1)
    newer = memory_detail(vault, add(vault, "Plays the oboe"))
    assert (newer.copies_inside, newer.copies_outside) == (("Search index",), ())
    detail = memory_detail(vault, older)
    assert detail.copies_inside == ("Search index", "1 backup")
    assert set(detail.copies_outside) == {
        f"A backup saved elsewhere may hold it, encrypted: {saved}",
        "A report may quote it: /out/audit.html",
    }


def test_an_index_file_is_named_while_it_has_the_line(vault, tmp_path):
    index = Index(vault, tmp_path / "cedar")

    def outside(memory_id):
        return memory_detail(vault, memory_id).copies_outside

    assert outside(index.fact) == (f"An INDEX.md that Memlens writes: {index.path}",)
    assert outside(index.add("The safe is behind the clock", sensitive=True)) == ()
    index.change(next(line for line in index.text.splitlines(True) if FACT in line), "")
    stop_writing(vault, index.check().id)
    assert outside(index.fact) == ()
    assert outside(index.rule) == (f"An INDEX.md that Memlens no longer writes: {index.path}",)


def test_the_entry_for_search_by_meaning_is_a_copy_once_it_is_made(vault):
    read = add(vault, "Keeps bees")
    unread = add(with_meaning(vault), "Plays the oboe")
    inside = [memory_detail(vault, id_).copies_inside for id_ in (read, unread)]
    assert inside == [("Search index", "Index for search by meaning"), ("Search index",)]
