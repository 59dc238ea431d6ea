"""Real environments and a real pip, installing a tiny project that needs no download."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from bootstrap import environment as environment_module
from bootstrap.console import SetupError
from bootstrap.environment import CHECKOUT, Environment
from bootstrap.system_packages import APT

PYPROJECT = """
[build-system]
requires = []
build-backend = "backend"
backend-path = ["."]

[project]
name = "memlens"
version = "1"
"""

# Writes wheels by hand: the project's own, and empty ones in place of the build tools.
BACKEND = """
import pathlib, zipfile

def wheel(folder, name, files, needs=""):
    path = pathlib.Path(folder, f"{name}-1-py3-none-any.whl")
    info = f"{name}-1.dist-info"
    with zipfile.ZipFile(path, "w") as archive:
        metadata = f"Metadata-Version: 2.1\\nName: {name}\\nVersion: 1\\nProvides-Extra: dev\\n"
        metadata += "Provides-Extra: semantic\\n" + needs
        archive.writestr(f"{info}/METADATA", metadata)
        archive.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\\nRoot-Is-Purelib: true\\n")
        archive.writestr(f"{info}/RECORD", "")
        for member, text in files.items():
            archive.writestr(member, text)
    return path.name

def build_editable(wheel_directory, config_settings=None, metadata_directory=None):
    return wheel(wheel_directory, "memlens", {
        "memlens.pth": str(pathlib.Path.cwd()),
        "memlens-1.dist-info/entry_points.txt": "[console_scripts]\\nmemlens = echo:main\\n",
    }, "".join(path.read_text() for path in pathlib.Path().glob("needs.txt")))

if __name__ == "__main__":
    for name in ("hatchling", "editables"):
        wheel("../wheels", name, {})
"""

ECHO = """
import json, os, sys

def main():
    seen = {"arguments": sys.argv[1:], "folder": os.getcwd(), "input": sys.stdin.read()}
    print(json.dumps({**seen, "source": __file__}))
    return 7
"""


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    root = tmp_path / "my checkout [1]"
    shutil.copytree(CHECKOUT / "packaging", root / "packaging")
    (root / "packaging/constraints.txt").write_text("hatchling==1\n")
    (root / "pyproject.toml").write_text(PYPROJECT)
    (root / "backend.py").write_text(BACKEND)
    (root / "echo.py").write_text(ECHO)
    (tmp_path / "wheels").mkdir()
    subprocess.run([sys.executable, "backend.py"], cwd=root, check=True)
    for name in [name for name in os.environ if name.startswith("PIP_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_NO_CACHE_DIR", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", (tmp_path / "wheels").as_uri())
    return root


def command(checkout, *arguments):
    return [sys.executable, checkout / "packaging/run.py", *(arguments or ["list"])]


def run(checkout, *arguments, typed="", **options):
    return subprocess.run(
        command(checkout, *arguments), input=typed, capture_output=True, text=True, **options
    )


def test_first_run_installs_and_hands_over_everything(checkout, tmp_path):
    elsewhere = tmp_path / "elsewhere"
    elsewhere.mkdir()
    (elsewhere / "echo.py").write_text("raise SystemExit('the wrong module')")
    arguments = ["add", "two words; $HOME *", "", "--json"]
    variables = {**os.environ, "PYTHONPATH": str(elsewhere)}

    first = run(checkout, *arguments, typed="piped in", cwd=elsewhere, env=variables)

    assert first.returncode == 7, first.stderr
    assert "Installing" in first.stderr
    assert json.loads(first.stdout) == {
        "arguments": arguments,
        "folder": str(elsewhere),
        "input": "piped in",
        "source": str(checkout / "echo.py"),
    }
    second = run(checkout)
    assert (second.returncode, second.stderr) == (7, "")


def test_installs_again_only_when_it_matters(checkout, capfd):
    environment = Environment(checkout)
    pins = checkout / "packaging/constraints.txt"

    def installs(*, dev):
        environment.prepare(dev=dev)
        said = capfd.readouterr().err
        assert "Making" not in said
        return "Installing" in said

    assert run(checkout).returncode == 7
    (checkout / "pyproject.toml").write_text(PYPROJECT + "[tool.ruff]\nline-length = 80\n")
    assert not installs(dev=False)
    assert installs(dev=True)
    assert not installs(dev=False)

    # A pin that cannot be met fails, and leaves what worked in place.
    pins.write_text("hatchling==2\n")
    with pytest.raises(SetupError, match="Installing failed"):
        environment.prepare(dev=False)
    assert "hatchling" in capfd.readouterr().err
    pins.write_text("hatchling==1\n")
    assert not installs(dev=True)

    shutil.rmtree(next(environment.folder.rglob("editables-1.dist-info")))
    assert installs(dev=False)
    assert not installs(dev=True)


def test_an_extra_with_no_build_for_this_system_is_left_out_with_a_word(checkout):
    (checkout / "needs.txt").write_text('Requires-Dist: onnxruntime; extra == "semantic"\n')

    first = run(checkout)

    assert first.returncode == 7, first.stderr
    assert "installed without search by meaning" in first.stderr
    assert run(checkout).stderr == ""


def test_recovers_from_a_half_made_then_moved_environment(checkout):
    (checkout / ".venv/bin").mkdir(parents=True)
    (checkout / ".venv/bin/python").write_text("cut short")
    (checkout / ".venv/notes.txt").write_text("not ours to delete")
    Environment(checkout).record.write_text('{"checkout": ')
    assert run(checkout).returncode == 7

    moved = checkout.rename(checkout.with_name("moved"))
    result = run(moved)

    assert json.loads(result.stdout)["source"] == str(moved / "echo.py")
    assert (moved / ".venv/notes.txt").read_text() == "not ours to delete"


def test_two_first_runs_at_once_install_once(checkout):
    streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    processes = [subprocess.Popen(command(checkout), text=True, **streams) for _ in range(2)]
    said = "".join(process.communicate()[1] for process in processes)

    assert [process.returncode for process in processes] == [7, 7], said
    assert said.count("Installing") == 1


def test_a_folder_that_cannot_be_made_is_explained(checkout):
    (checkout / ".venv").write_text("a file in the way")

    result = run(checkout)

    assert (result.returncode, result.stdout) == (1, "")
    assert result.stderr.startswith(f"Could not set up {checkout / '.venv'}")


def test_a_python_without_ensurepip_is_told_which_package_to_install(checkout, monkeypatch):
    monkeypatch.setitem(sys.modules, "ensurepip", None)
    monkeypatch.setattr(environment_module, "this_systems_manager", lambda: APT)

    with pytest.raises(
        SetupError, match=rf"apt-get install .* python3\.{sys.version_info[1]}-venv"
    ):
        Environment(checkout).prepare(dev=False)


@pytest.mark.parametrize(
    ("platform", "expected"), [("win32", "Scripts/memlens.exe"), ("darwin", "bin/memlens")]
)
def test_programs_are_where_each_system_puts_them(platform, expected, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", platform)
        program = Environment(Path("checkout")).program("memlens")
    assert Path(program) == Path("checkout/.venv", expected)


@pytest.mark.parametrize("script", ["run.py", "check.py"])
def test_an_old_python_is_told_so(script):
    pretend = (
        "import runpy, sys; sys.version_info = (3, 10, 4); sys.version = '3.10.4 (main)'; "
        "runpy.run_path(sys.argv[1])"
    )
    result = subprocess.run(
        [sys.executable, "-c", pretend, CHECKOUT / "packaging" / script],
        capture_output=True,
        text=True,
    )
    assert result.returncode == 1
    assert result.stderr.startswith("Memlens needs Python 3.11 or newer, and this is Python 3.10.4")


def test_a_python_that_is_too_new_is_told_which_to_use(checkout):
    with (checkout / "pyproject.toml").open("a") as settings:
        claims = [f"Programming Language :: Python :: 3.{minor}" for minor in (9, 10)]
        settings.write(f"classifiers = {json.dumps(claims)}\n")
    (checkout / "needs.txt").write_text("Requires-Dist: not-built-for-it\n")

    result = run(checkout)

    assert result.returncode == 1
    assert "tested up to Python 3.10" in result.stderr
    assert "Install Python 3.10" in result.stderr.splitlines()[-1]
