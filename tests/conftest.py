import gc
import itertools
import os
import shutil
import tempfile
from pathlib import Path

from tests.support.home import move_home

# Before anything imports Qt or asks where the home folder is.
_HOME = Path(tempfile.mkdtemp(prefix="memlens-tests-"))
os.environ["QT_QPA_PLATFORM"] = "offscreen"
move_home(_HOME)

import pytest  # noqa: E402
from hypothesis import HealthCheck, settings  # noqa: E402

from app.demo import fill_with_demo  # noqa: E402
from app.vault import create_vault  # noqa: E402
from store.folder import VaultFolder  # noqa: E402
from store.keys import KeyFile  # noqa: E402
from store.locks import file_lock  # noqa: E402
from store.vault import Vault, system_clock  # noqa: E402
from tests.support.vaults import DEMO_NOW, PASSPHRASE  # noqa: E402

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("seeded")


def pytest_unconfigure():
    shutil.rmtree(_HOME, ignore_errors=True)


_TESTS_RUN = itertools.count(1)


def pytest_runtest_logfinish():
    """Once a window has run, garbage is collected only when Qt's events are handled."""
    if not gc.isenabled():
        gc.collect(1 if next(_TESTS_RUN) % 25 else 2)


@pytest.fixture(scope="session")
def qapp(qapp):
    """The test runner has threads of its own, on which no widget may be collected either."""
    from ui.desktop.threads import collect_garbage_here

    collect_garbage_here()
    return qapp


@pytest.fixture(autouse=True)
def _no_real_keychain(monkeypatch):
    """A test that wants a keychain takes the fixture in tests/support/computer.py."""
    monkeypatch.setattr("keyring.core._keyring_backend", None)


@pytest.fixture(autouse=True)
def _no_real_system_folders(monkeypatch):
    """Looking on this computer finds these two in the test's home folder."""
    module = "app.exchange.looking.system_folders"
    monkeypatch.setattr(f"{module}.managed_claude_code", lambda: Path.home() / "managed")
    monkeypatch.setattr(f"{module}.downloads", lambda: Path.home() / "Downloads")


@pytest.fixture(autouse=os.name == "nt")
def _skipped_without_links(monkeypatch):
    """Windows makes symbolic links only for administrators and in developer mode."""
    make = os.symlink

    def make_or_skip(target, link, *rest, **options):
        try:
            make(target, link, *rest, **options)
            Path(link).readlink()
        except FileExistsError:
            raise
        except OSError:
            # pytest links to each temporary folder, and does without if it cannot.
            if str(link).endswith("current"):
                raise
            pytest.skip("This account cannot make symbolic links.")

    monkeypatch.setattr(os, "symlink", make_or_skip)


@pytest.fixture(scope="session")
def _empty_vault(tmp_path_factory):
    """Made once, as stretching a passphrase is slow on purpose."""
    folder = tmp_path_factory.mktemp("template") / "vault"
    vault, _ = create_vault(folder, PASSPHRASE)
    with vault:
        return folder, vault.keys


@pytest.fixture
def open_new_vault(_empty_vault, tmp_path):
    """Each call gives another empty vault, which opens with PASSPHRASE."""
    template, keys = _empty_vault
    opened = []

    def open_new():
        folder = shutil.copytree(template, tmp_path / f"vault{len(opened) or ''}")
        opened.append(Vault.open(VaultFolder(folder), keys, system_clock))
        return opened[-1]

    yield open_new
    for vault in opened:
        vault.close()


@pytest.fixture(scope="session")
def _demo_folder(_empty_vault, tmp_path_factory):
    """Made once for all of the processes that share a run, as it replays a year."""
    template, keys = _empty_vault
    base = tmp_path_factory.getbasetemp()
    shared = base.parent if "PYTEST_XDIST_WORKER" in os.environ else base
    with file_lock(shared / "demo.lock", shared=False, wait_seconds=300, busy="No demo was made."):
        if not (shared / "demo").exists():
            folder = shutil.copytree(template, tmp_path_factory.mktemp("demo") / "vault")
            with Vault.open(VaultFolder(folder), keys, lambda: DEMO_NOW) as vault:
                fill_with_demo(vault)
            folder.rename(shared / "demo")
    return shared / "demo", KeyFile(VaultFolder(shared / "demo").keys).unlock(PASSPHRASE)


@pytest.fixture
def demo(_demo_folder, tmp_path):
    """A copy of the demo. Its clock starts at DEMO_NOW, and runs."""
    template, keys = _demo_folder
    folder, began = shutil.copytree(template, tmp_path / "demo-vault"), system_clock()
    with Vault.open(VaultFolder(folder), keys, lambda: DEMO_NOW + (system_clock() - began)) as one:
        yield one


@pytest.fixture
def vault(open_new_vault):
    return open_new_vault()
