"""Memlens as a user has it: built, installed away from the checkout, run from someone's project."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
import venv
import zipfile
from pathlib import Path

import pytest

from bootstrap.environment import CHECKOUT, Environment, tool_variables

PACKAGES = ("app", "resources", "store", "ui")


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", folder]
    subprocess.run(build, cwd=CHECKOUT, check=True)
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="module")
def program(wheel, tmp_path_factory):
    installed = Environment(tmp_path_factory.mktemp("installed"))
    venv.create(installed.folder, symlinks=sys.platform != "win32")
    pip = [sys.executable, "-I", "-m", "pip", "--python", installed.program("python")]
    subprocess.run([*pip, "install", "--no-index", "--no-deps", wheel], check=True)
    # Borrow the libraries. A folder added so has its own .pth files ignored, the checkout's too.
    site_packages = next(installed.folder.rglob("site-packages"))
    libraries = {sysconfig.get_path("purelib"), sysconfig.get_path("platlib")}
    (site_packages / "libraries.pth").write_text("\n".join(libraries))
    return installed.program("memlens")


@pytest.fixture
def memlens(program, tmp_path):
    """Runs the command in a folder, also on PYTHONPATH, whose packages have our names."""
    project = tmp_path / "project"
    # Qt fails to import too, as on a server without its libraries.
    for name in ("app", "resources", "store", "PySide6"):
        (project / name).mkdir(parents=True)
        (project / name / "__init__.py").write_text(f"raise SystemExit('the wrong {name}')")
    variables = {
        **tool_variables(),
        "HOME": str(tmp_path),
        "PYTHONPATH": str(project),
        "MEMLENS_VAULT": str(tmp_path / "vault"),
        "MEMLENS_PASSPHRASE": "a long invented passphrase",
    }

    def run(*arguments, **more_variables):
        result = subprocess.run(
            [program, *arguments],
            cwd=project,
            env={**variables, **more_variables},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
        )
        assert result.returncode == 0, result.stdout + result.stderr
        assert "Warning" not in result.stderr
        return result.stdout

    return run


def test_the_wheel_holds_every_file_of_the_packages_and_the_manual_and_nothing_else(wheel):
    expected = {
        path.relative_to(CHECKOUT).as_posix()
        for package in PACKAGES
        for path in (CHECKOUT / package).rglob("*")
        if path.is_file() and "__pycache__" not in path.parts and not path.name.startswith(".")
    }
    manual = [CHECKOUT / "README.md", *(CHECKOUT / "docs").rglob("*.*")]
    expected |= {f"resources/manual/{path.relative_to(CHECKOUT).as_posix()}" for path in manual}
    with zipfile.ZipFile(wheel) as archive:
        names = {name for name in archive.namelist() if ".dist-info/" not in name}
    assert {name for name in names if not Path(name).name.startswith(".")} == expected


def test_the_installed_command_knows_its_version(memlens, wheel):
    assert wheel.name.split("-")[1] in memlens("--version")


def test_the_installed_command_remembers_and_forgets(memlens):
    assert json.loads(memlens("init", "--json"))["recovery_key"]
    memory = json.loads(memlens("add", "The zeppelin hangar opens at dawn", "--json"))

    receipt = json.loads(memlens("forget", memory["id"], "--yes", "--json"))

    assert receipt["verified"] is True
    assert any(check["before"] for check in receipt["checks"])
    assert json.loads(memlens("list", "--status", "all", "--json"))["memories"] == []


def test_whoosh_compiles_without_a_word(memlens, tmp_path):
    """Some installers leave compiling to the first run."""
    uncompiled = tmp_path / "uncompiled"
    shutil.copytree(
        Path(sysconfig.get_path("purelib"), "whoosh"),
        uncompiled / "whoosh",
        ignore=shutil.ignore_patterns("__pycache__"),
    )
    path = os.pathsep.join([str(uncompiled), str(tmp_path / "project")])

    memlens("init", "--json", PYTHONPATH=path)
    found = memlens("search", "anything", "--json", PYTHONPATH=path)

    assert json.loads(found)["memories"] == []
