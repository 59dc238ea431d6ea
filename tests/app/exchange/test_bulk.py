"""What an import changes for its own speed, it puts back."""

import gc

import pytest

from app.exchange.importing import ImportOptions, import_file, load_text
from app.progress import Progress
from store.errors import CancelledError
from tests.support.vaults import at_stage, sql, statements

TEXT = '{"statement": "Keeps bees"}\n{"statement": "Rows on Sundays"}\n'


def settings(vault):
    return gc.get_threshold(), gc.isenabled(), sql(vault, "PRAGMA cache_size")


def test_the_collector_and_the_page_cache_are_left_as_they_were(vault):
    before, during = settings(vault), []
    watching = at_stage("Saving memories", lambda _: during.append(gc.get_threshold()))
    with pytest.raises(CancelledError):
        cancelling = at_stage("Saving memories", Progress.cancel)
        import_file(vault, load_text(TEXT), ImportOptions(), cancelling)
    assert (settings(vault), statements(vault)) == (before, [])

    assert import_file(vault, load_text(TEXT), ImportOptions(), watching).memories == 2
    assert settings(vault) == before
    assert during[0][2] > before[0][2]
