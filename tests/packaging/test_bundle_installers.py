"""Each system's package, as far as it can be made without freezing the app."""

import re
import shutil
import subprocess
import sys
from xml.etree import ElementTree

import pytest
import yaml
from PySide6.QtGui import QImage

from bootstrap.console import SetupError
from bootstrap.environment import CHECKOUT
from bundling import debian, icons, macos, product, windows


@pytest.fixture(scope="module")
def drawn(tmp_path_factory):
    folder = tmp_path_factory.mktemp("icons")
    icons.draw_all(folder)
    return folder


@pytest.mark.parametrize(
    ("name", "size"), [("48.png", 48), ("memlens.ico", 256), ("memlens.icns", 32)]
)
def test_the_icon_is_drawn_for_each_system(drawn, name, size):
    image = QImage(str(drawn / name))
    assert image.width() == size
    assert image.pixelColor(0, 0).alpha() == 0
    assert image.pixelColor(size // 2, size // 10).blue() > 200


@pytest.mark.skipif(
    sys.platform != "linux" or not shutil.which("dpkg-shlibdeps"), reason="It needs dpkg-dev"
)
def test_a_deb_of_a_small_program(drawn, tmp_path, monkeypatch):
    app = tmp_path / "app"
    app.mkdir()
    shutil.copy(shutil.which("true"), app / "memlens")
    (app / "private").touch(0o600)
    notices = tmp_path / product.NOTICES.name
    notices.write_text("The notices")
    for name, value in {
        "WORK": tmp_path,
        "DIST": tmp_path,
        "ICONS": drawn,
        "NOTICES": notices,
    }.items():
        monkeypatch.setattr(debian, name, value)

    package = debian.pack(app)

    def show(*options):
        return subprocess.check_output(["dpkg-deb", options[0], package, *options[1:]], text=True)

    assert show("--field", "Version").strip() == debian.debian_version()
    assert re.match(r"libc6 \(>= 2\.\d+\), ca-certificates", show("--field", "Depends"))
    listing = show("--contents")
    for line in (
        r"-rwxr-xr-x root/root .* \./usr/lib/memlens/memlens",
        r"-rw-r--r-- root/root .* \./usr/lib/memlens/private",
        r"\./usr/bin/memlens -> \.\./lib/memlens/memlens",
        r"\./usr/share/applications/memlens\.desktop",
        r"\./usr/share/icons/hicolor/48x48/apps/memlens\.png",
        r"\./usr/share/doc/memlens/copyright",
        r"\./usr/share/doc/memlens/THIRD-PARTY-NOTICES\.txt",
    ):
        assert re.search(f"(?m){line}$", listing)
    show("--control", tmp_path / "control")
    assert {path.name for path in (tmp_path / "control").iterdir()} == {"control", "md5sums"}


@pytest.mark.parametrize(
    ("version", "numbers", "for_debian"),
    [
        ("0.1.0", (0, 1, 0), "0.1.0"),
        ("2.1rc3", (2, 1, 0), "2.1~rc3"),
        ("1.dev4", (1, 0, 0), "1~dev4"),
    ],
)
def test_versions_in_each_systems_form(version, numbers, for_debian):
    assert product.version_numbers(version) == numbers
    assert debian.debian_version(version) == for_debian


def test_the_recipes_agree_on_names(tmp_path):
    script = (product.RECIPES / "memlens.iss").read_text(encoding="utf-8")
    assert set(re.findall(r"{#(\w+)}", script)) == set(windows.definitions(tmp_path, tmp_path))
    assert set(re.findall(r"([\w-]+)\.exe", script)) == {product.WINDOWED_PROGRAM}
    assert f"AppId={product.IDENTIFIER}\n" in script
    component = ElementTree.parse(product.RECIPES / "linux/metainfo.xml")
    assert component.findtext("id") == product.IDENTIFIER
    assert (product.RECIPES / "linux" / component.findtext("launchable")).is_file()


def test_notarising_without_signing_is_refused_before_the_build(monkeypatch):
    monkeypatch.setattr(shutil, "which", str)
    monkeypatch.setenv(macos.NOTARY_PROFILE, "memlens")
    monkeypatch.delenv(macos.IDENTITY, raising=False)
    with pytest.raises(SetupError, match=macos.IDENTITY):
        macos.require_tools()


def test_the_workflow_checks_the_oldest_and_newest_python_that_is_claimed():
    claimed = re.findall(r"Python :: (3\.\d+)", str(product.SETTINGS["project"]["classifiers"]))
    workflow = yaml.safe_load((CHECKOUT / ".github/workflows/check.yml").read_bytes())
    assert workflow["jobs"]["check"]["strategy"]["matrix"]["python"] == [claimed[0], claimed[-1]]
