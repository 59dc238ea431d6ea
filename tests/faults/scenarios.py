"""The work that is killed, and what may be found afterwards.

Each scenario's `work` is for `run_forked`, and its `check` is given what was acknowledged.
"""

import json
import shutil
from collections import Counter
from contextlib import suppress

from app.backups.checking import check_backup
from app.backups.making import back_up, save_backup
from app.backups.restoring import restore
from app.beliefs.directory import find_entity
from app.exchange.importing import ImportOptions, import_file, load_file
from app.forgetting.erase import forget
from app.forgetting.receipts import receipts
from app.forgetting.target import Target
from app.keys.replacing import replace_database_key, replace_master_key
from app.review.inbox import approve
from app.vault import (
    change_passphrase,
    create_vault,
    replace_recovery_key,
    unlock_vault,
    vault_exists,
)
from store.backups import Occasion, managed_backups, opened
from store.errors import DamagedVaultError, WrongPassphraseError
from store.folder import VaultFolder
from store.keys import KeyFile
from store.reencryption import opens_with
from tests.faults.invented import invented
from tests.faults.soundness import assert_receipts_are_true, assert_sound, decrypted, stored
from tests.store.test_released_formats import RELEASED, clock_of, holds_all_of
from tests.support.vaults import PASSPHRASE, add, import_rows, sql

NEW_PASSPHRASE = "a second passphrase"
PERSON = "Ottoline Quarrendon"


def current(statements):
    return Counter((statement, "current") for statement in statements)


class Template:
    """A vault with two managed backups and a saved one, which has changed since they were made."""

    def __init__(self, place):
        self.path, self.saved = place / "vault", place / "saved.memlens-backup"
        vault, self.recovery_key = create_vault(self.path, PASSPHRASE)
        with vault:
            self.keys = vault.keys
            self.kept, self.personal = invented("kept", 150), invented("personal", 3)
            self.pending = invented("pending", 30)
            rows = [{"statement": one} for one in self.kept]
            rows += [{"statement": one, "person": PERSON} for one in self.personal]
            import_rows(vault, place / "kept.jsonl", rows)
            back_up(vault)
            rows = [{"statement": one} for one in self.pending]
            import_rows(vault, place / "pending.jsonl", rows, review=True)
            self.backup = back_up(vault).path.name
            save_backup(vault, self.saved)
            self.backed_up = stored(vault)
            self.ids = dict(sql(vault, "SELECT statement, id FROM memories"))
            self.markers = {id_: text.split()[-1] for text, id_ in self.ids.items()}
            self.forgotten = self.kept.pop()
            assert forget(vault, Target((self.ids[self.forgotten],))).verified
            add(vault, *invented("later", 1))
            self.stored = stored(vault)
        assert len(self.stored) == 183


class Scenario:
    def __init__(self, template):
        self.template = template

    def lay_out(self, path):
        shutil.copytree(self.template.path, path)

    def unlock(self, path):
        return unlock_vault(path, PASSPHRASE)

    def brought_in(self, folder):
        return None

    def states(self):
        """What is stored before the first step, and after each."""
        return [self.template.stored] * 5

    def check(self, path, acknowledged):
        folder, template = VaultFolder(path), self.template
        keys = KeyFile(folder.keys).unlock(PASSPHRASE)
        assert_receipts_are_true(folder, keys, template.markers, self.brought_in(folder))
        with self.unlock(path) as vault:
            assert_sound(vault)
            # The step in hand has happened wholly, or not at all.
            found, done = stored(vault), len(acknowledged)
            assert found in self.states()[done : done + 2], "the memories are not as they must be"
            self.check_more(vault, acknowledged, self.states().index(found))
            keys = vault.keys
        assert_receipts_are_true(folder, keys, template.markers)

    def check_more(self, vault, acknowledged, state):
        pass


class Importing(Scenario):
    files = tuple(invented(f"file {number}", 40) for number in range(3))

    def work(self, path):
        with self.unlock(path) as vault:
            paths = [path.with_name(f"{number}.jsonl") for number in range(len(self.files))]
            for file, statements in zip(paths, self.files, strict=True):
                file.write_text("".join(f"{json.dumps({'statement': s})}\n" for s in statements))
            yield
            for file in paths:
                yield import_file(vault, load_file(file), ImportOptions()).source_id

    def states(self):
        imported = [current(statements) for statements in self.files]
        return [sum(imported[:done], self.template.stored) for done in range(len(imported) + 1)]

    def check_more(self, vault, acknowledged, state):
        assert sql(vault, "SELECT count(*) FROM sources") == [(2 + state,)]


class Approving(Scenario):
    def work(self, path):
        ids = [self.template.ids[statement] for statement in self.template.pending]
        with self.unlock(path) as vault:
            yield
            for start in (0, 10, 20):
                yield approve(vault, ids[start : start + 10]).memory_ids

    def states(self):
        approved = [self.template.pending[:count] for count in (0, 10, 20, 30)]
        waiting = [Counter((statement, "pending") for statement in some) for some in approved]
        return [
            self.template.stored - before + current(some)
            for before, some in zip(waiting, approved, strict=True)
        ]

    def check_more(self, vault, acknowledged, state):
        assert sql(vault, "SELECT count(*) FROM activity WHERE action = 'approve'") == [(state,)]


class Forgetting(Scenario):
    def work(self, path):
        with self.unlock(path) as vault:
            memory = Target((self.template.ids[self.template.kept[0]],))
            person = Target(entity_ids=(find_entity(vault, PERSON).id,))
            yield
            for target in (memory, person):
                receipt = forget(vault, target)
                assert receipt.verified, receipt.reason
                yield receipt.id

    def states(self):
        first = self.template.stored - current(self.template.kept[:1])
        return [self.template.stored, first, first - current(self.template.personal)]

    def check_more(self, vault, acknowledged, state):
        issued = [receipt.id for receipt in receipts(vault)]
        assert len(issued) == 1 + state and set(acknowledged) <= set(issued)


class BackingUp(Scenario):
    def work(self, path):
        with self.unlock(path) as vault:
            yield
            yield str(back_up(vault).path)
            yield str(save_backup(vault, path.with_name("saved.memlens-backup")))

    def check_more(self, vault, acknowledged, state):
        place = vault.folder.path.parent
        for path in {*map(place.joinpath, acknowledged), *place.glob("*.memlens-backup")}:
            checked = check_backup(vault, path)
            assert checked.ok, checked.problem
        with vault.read() as tx:
            recorded = {copy.path for copy in tx.copies.all()}
        assert {str(path) for path in place.glob("*.memlens-backup")} <= recorded


class Restoring(Scenario):
    def backup(self, path):
        return path / "backups" / self.template.backup

    def work(self, path):
        yield
        restore(path, self.backup(path), passphrase=PASSPHRASE)
        yield "restored"

    def states(self):
        template = self.template
        return [template.stored, template.backed_up - current([template.forgotten])]

    def check_more(self, vault, acknowledged, state):
        if state:
            backups = managed_backups(vault.folder)
            replaced = next(one for one in backups if one.occasion is Occasion.BEFORE_RESTORE)
            with opened(replaced.path, vault.keys.database) as connection:
                rows = connection.exec_driver_sql("SELECT statement, status FROM memories")
                assert Counter(map(tuple, rows)) == self.template.stored

    def check(self, path, acknowledged):
        super().check(path, acknowledged)
        marker = self.template.forgotten.split()[-1]
        assert marker.encode() not in decrypted(VaultFolder(path), self.template.keys)


class RestoringSaved(Restoring):
    """This one still holds what was forgotten."""

    def backup(self, path):
        return self.template.saved

    def brought_in(self, folder):
        """Its working copy lies there until the next unlock, after which it is searched too."""
        return folder.restoring


class RestoringOverRuin(RestoringSaved):
    def lay_out(self, path):
        super().lay_out(path)
        with VaultFolder(path).database.open("r+b") as database:
            database.write(bytes(8192))

    def check(self, path, acknowledged):
        try:
            self.unlock(path).close()
        except DamagedVaultError:
            assert not acknowledged
            list(self.work(path))
        super().check(path, ["restored"])

    def check_more(self, vault, acknowledged, state):
        pass


class RestoringElsewhere(RestoringSaved):
    """On a new computer, where the later erasure is unknown."""

    def lay_out(self, path):
        pass

    def check(self, path, acknowledged):
        if not vault_exists(path):
            assert not acknowledged
            list(self.work(path))
        with self.unlock(path) as vault:
            assert_sound(vault)
            assert stored(vault) == self.template.backed_up


class Migrating(Scenario):
    def __init__(self, fixture):
        self.fixture = fixture
        # Stretches its passphrase before any clock runs.
        KeyFile(fixture / "vault" / "keys.json").unlock(PASSPHRASE)

    def lay_out(self, path):
        shutil.copytree(self.fixture / "vault", path)

    def unlock(self, path):
        return unlock_vault(path, PASSPHRASE, clock=clock_of(self.fixture), erase_overdue=False)

    def work(self, path):
        yield
        self.unlock(path).close()
        yield "opened"

    def check(self, path, acknowledged):
        with self.unlock(path) as vault:
            assert_sound(vault)
            assert holds_all_of(vault, self.fixture, path.parent)
            occasions = {backup.occasion for backup in managed_backups(vault.folder)}
            assert Occasion.BEFORE_UPGRADE in occasions


class ReplacingDatabaseKey(Scenario):
    def work(self, path):
        yield
        yield replace_database_key(path, PASSPHRASE).backups

    def check_more(self, vault, acknowledged, state):
        old, backups = self.template.keys.database, managed_backups(vault.folder)
        replaced = vault.keys.database != old
        assert (replaced or not acknowledged) and len(backups) == 2
        assert [opens_with(backup.path, old) for backup in backups] == [not replaced] * 2
        logged = sql(vault, "SELECT count(*) FROM activity WHERE action = 'replace_key'")
        assert logged == [(replaced,)]


class ChangingSecrets(Scenario):
    """The passphrase, the recovery key, and then both with the master key."""

    passphrases = (PASSPHRASE, NEW_PASSPHRASE, NEW_PASSPHRASE, "a third passphrase")

    def work(self, path):
        yield
        change_passphrase(path, PASSPHRASE, NEW_PASSPHRASE)
        yield self.template.recovery_key
        yield replace_recovery_key(path, NEW_PASSPHRASE)
        yield replace_master_key(path, NEW_PASSPHRASE, self.passphrases[3]).recovery_key

    def check(self, path, acknowledged):
        key_file, done = KeyFile(VaultFolder(path).keys), len(acknowledged)
        [passphrase] = [one for one in set(self.passphrases) if _opens(key_file.unlock, one)]
        assert passphrase in self.passphrases[done : done + 2]
        *earlier, latest = dict.fromkeys([self.template.recovery_key, *acknowledged])
        assert not any(_opens(key_file.unlock_with_recovery_key, one) for one in earlier)
        # While a new one is being made, the last that was shown may be out of date.
        if done in (0, 3) or (done == 2 and passphrase == NEW_PASSPHRASE):
            assert _opens(key_file.unlock_with_recovery_key, latest)
        with unlock_vault(path, passphrase) as vault:
            assert_sound(vault)
            assert stored(vault) == self.template.stored


def _opens(unlock, secret):
    with suppress(WrongPassphraseError):
        return bool(unlock(secret))
    return False


def scenarios(template):
    """By the kind of work."""
    restores = (RestoringSaved, Restoring, RestoringOverRuin, RestoringElsewhere)
    return {
        "importing": [Importing(template)],
        "approving": [Approving(template)],
        "forgetting": [Forgetting(template)],
        "backing up": [BackingUp(template)],
        "restoring": [kind(template) for kind in restores],
        "migrating": [Migrating(fixture) for fixture in RELEASED[:5]],
        "changing keys": [ReplacingDatabaseKey(template), ChangingSecrets(template)],
    }
