"""An INDEX.md has moved on since the backup, and no database is left to say how."""

import pytest

from app.backups.making import save_backup
from app.backups.restoring import restore
from app.briefs.files.managing import check_files, start_writing
from app.keys.destroying import destroy_vault
from app.review.inbox import inbox_counts
from tests.support.backups import reopened
from tests.support.brief_files import FACT, Index
from tests.support.forgetting import forget_saying
from tests.support.vaults import PASSPHRASE


@pytest.mark.parametrize("loss", ["destroyed", "ruined"])
def test_it_is_left_alone_until_the_owner_starts_it_again(vault, tmp_path, loss):
    index = Index(vault, tmp_path / "cedar")
    saved = save_backup(vault, tmp_path / "stick")
    index.add("The hall seats 80")
    forget_saying(vault, FACT)
    later = index.text
    assert FACT not in later
    assert "seats 80" in later
    vault.close()
    if loss == "destroyed":
        destroy_vault(vault.folder.path, PASSPHRASE)
    else:
        vault.folder.database.write_bytes(b"ruined" * 4096)

    result = restore(vault.folder.path, saved, passphrase=PASSPHRASE)

    assert any("no longer writes 1 INDEX.md file" in one for one in result.sentences)
    with reopened(vault) as again:
        [file] = check_files(again)
        assert file.stopped_at
        assert (index.text, inbox_counts(again).waiting) == (later, 0)
        start_writing(again, index.project_id, index.path)
        assert not check_files(again)[0].stopped_at
        assert inbox_counts(again).waiting == 0
        # Only a ruined vault still has the ledger.
        assert (FACT in index.text) == (loss == "destroyed")
