import pytest

from app.errors import InvalidInputError
from app.keys.every_key import replace_every_key
from tests.support.vaults import PASSPHRASE


def test_the_same_passphrase_is_refused_before_anything_changes(vault):
    before = vault.folder.keys.read_bytes()
    with pytest.raises(InvalidInputError, match="differs from the one you have now"):
        replace_every_key(vault.folder.path, PASSPHRASE, PASSPHRASE)
    assert vault.folder.keys.read_bytes() == before
