import os
import shutil

import pytest

from app.audit.copies import Presence, Sort, delete_copy, find_copy, list_copies, unlist_copies
from app.beliefs.directory import find_entity
from app.briefs.files.managing import list_files, stop_writing
from app.errors import InvalidInputError, MemlensError, NotFoundError
from app.exchange.export import export_memories, export_vault
from app.exchange.writers.extract import ExportOptions
from app.forgetting.erase import forget
from app.forgetting.target import Target
from tests.support.audits import fill_with_markers, findings
from tests.support.vaults import add, sql


@pytest.fixture
def export(vault, tmp_path):
    add(vault, "The gate is green")
    (tmp_path / "out").mkdir()
    export_vault(vault, tmp_path / "out" / "all.json")
    return tmp_path / "out" / "all.json"


def presences(vault):
    return [one.presence for one in list_copies(vault)]


def test_each_sort_is_listed_and_outside_backups_apart(vault, tmp_path):
    fill_with_markers(vault, tmp_path)
    sorts = [Sort.EXPORT, Sort.SOURCE, Sort.SOURCE, Sort.INDEX_FILE, Sort.BACKUP]
    assert [one.sort for one in list_copies(vault)] == sorts
    found = findings(vault)
    codes = ("plain_copies", "source_files", "index_files", "outside_backups")
    assert [found[code].count for code in codes] == [1, 2, 1, 1]
    stop_writing(vault, list_files(vault)[0].id)
    assert {"index_files", "stale_index_files"} & findings(vault).keys() == {"stale_index_files"}


def test_it_looks_whether_a_file_is_still_there(vault, export):
    assert presences(vault) == [Presence.ON_DISK]
    export.unlink()
    assert presences(vault) == [Presence.GONE]
    shutil.rmtree(export.parent)
    assert presences(vault) == [Presence.UNREACHABLE]


def test_deleting_removes_the_file_and_each_record_of_it_and_is_logged(vault, export):
    export_memories(vault, export, ExportOptions(memory_ids=(add(vault, "The door is red"),)))
    [copy] = list_copies(vault)
    assert (copy.path, copy.changed_since) == (str(export), False)
    delete_copy(vault, copy.id)
    assert not export.exists()
    assert sql(vault, "SELECT * FROM exports") == []
    assert sql(vault, "SELECT action FROM activity")[-1] == ("delete_copy",)


def test_a_file_that_is_still_there_stays_on_the_list(vault, export):
    with pytest.raises(MemlensError, match="still on disk"):
        unlist_copies(vault, [str(export)])
    export.unlink()
    with pytest.raises(MemlensError, match="no longer there"):
        delete_copy(vault, str(export))
    unlist_copies(vault, [str(export)])
    assert list_copies(vault) == []


def test_a_link_in_its_place_is_not_deleted(vault, export, tmp_path):
    other = export.rename(tmp_path / "moved.json")
    export.symlink_to(other)
    with pytest.raises(MemlensError, match="link or a folder"):
        delete_copy(vault, str(export))
    assert export.exists()


def test_a_file_that_was_written_later_is_marked(vault, export):
    os.utime(export, (0, export.stat().st_mtime + 3600))
    assert list_copies(vault)[0].changed_since


def test_only_what_memlens_saved_can_be_deleted(vault, tmp_path):
    fill_with_markers(vault, tmp_path)
    for name in ("notes.jsonl", "INDEX.md"):
        with pytest.raises(InvalidInputError):
            delete_copy(vault, str(tmp_path / "Brambleworth" / name))
        assert (tmp_path / "Brambleworth" / name).exists()
    with pytest.raises(NotFoundError):
        find_copy(vault, str(vault.folder.database))


def test_a_copy_whose_path_had_a_forgotten_name_stays_listed(vault, tmp_path):
    add(vault, "Quillon likes marmalade", "Quillon")
    export_vault(vault, tmp_path / "Quillon.json")
    forget(vault, Target(entity_ids=(find_entity(vault, "Quillon").id,)))
    assert presences(vault) == [Presence.UNKNOWN]
    [case] = findings(vault)["missing_copies"].cases
    assert "Quillon" not in case.name
    assert "may hold what you have forgotten since" in case.detail
