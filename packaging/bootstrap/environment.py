"""The checkout's own virtual environment: made once, then kept in step with the project."""

import hashlib
import importlib.util
import json
import os
import platform
import re
import shutil
import subprocess
import sys
import tomllib
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from bootstrap.console import SetupError, run_aside, say
from bootstrap.locking import exclusively
from bootstrap.system_packages import APT, this_systems_manager

CHECKOUT = Path(__file__).resolve().parents[2]

# Installed first and used without build isolation, which would not heed the pins.
BUILD_TOOLS = ("hatchling", "editables")

# All that starting afresh removes. Anything else that was put in the folder stays.
_VENV_PARTS = ("bin", "Scripts", "lib", "lib64", "Lib", "include", "Include", "pyvenv.cfg")

_LIST_PACKAGES = """
import os, sysconfig
for name in os.listdir(sysconfig.get_path("purelib")):
    if name.endswith(".dist-info"):
        print(name.removesuffix(".dist-info"))
"""


@dataclass(frozen=True)
class Installation:
    """Recorded last, so an environment without this record was never finished."""

    checkout: str
    fingerprint: str
    dev: bool
    packages: list[str]


def isolated_variables() -> dict[str, str]:
    """The caller's variables, without those that would bring in another Python's packages."""
    foreign = ("PYTHONPATH", "PYTHONHOME")
    return {name: value for name, value in os.environ.items() if name not in foreign}


def tool_variables() -> dict[str, str]:
    """For installers and checks, which have no business with the owner's vault or passphrase."""
    variables = isolated_variables()
    return {name: value for name, value in variables.items() if not name.startswith("MEMLENS_")}


class Environment:
    def __init__(
        self, checkout: Path = CHECKOUT, folder: Path | None = None, extras: str | None = None
    ) -> None:
        """With `extras`, just those are installed, and none of them may be missing."""
        self.checkout = checkout
        self.folder = folder or checkout / ".venv"
        self._extras = extras
        self.record = self.folder / "memlens-installed.json"
        self._constraints = checkout / "packaging" / "constraints.txt"

    def program(self, name: str) -> str:
        if sys.platform == "win32":
            return str(self.folder / "Scripts" / f"{name}.exe")
        return str(self.folder / "bin" / name)

    def prepare(self, *, dev: bool) -> None:
        """Make sure that Memlens is installed here, with its development tools if `dev`."""
        try:
            if self._is_ready(dev):
                return
            self.folder.mkdir(parents=True, exist_ok=True)
            with exclusively(self.folder / "memlens.lock"):
                if not self._is_ready(dev):
                    self._bring_up_to_date(dev)
        except OSError as error:
            raise SetupError(f"Could not set up {self.folder}: {error}") from error

    def _is_ready(self, dev: bool) -> bool:
        installed = self._recorded()
        return (
            installed is not None
            and installed.fingerprint == self._fingerprint()
            and (installed.dev or not dev)
            and set(installed.packages) <= set(self._packages())
        )

    def _bring_up_to_date(self, dev: bool) -> None:
        previous = self._recorded()
        # Gone while files change, so that an interrupted run is not trusted afterwards.
        self.record.unlink(missing_ok=True)
        if previous is None or not any(name.startswith("pip-") for name in self._packages()):
            previous = None
            self._create()
        dev = dev or (previous is not None and previous.dev)
        # An environment that exists keeps its own Python.
        newest = None if previous else self._newest_python_if_older()
        if newest:
            say(f"Memlens is tested up to Python {newest}. Trying it on this newer one.")
        say("Installing Memlens and what it needs. The first time takes a minute or two...")
        status = self._pip(*BUILD_TOOLS) or self._install(dev)
        if status == 0:
            self._write(
                Installation(str(self.checkout), self._fingerprint(), dev, self._packages())
            )
            return
        # Unless it was killed, pip leaves whole packages: being offline must not cost them.
        if previous is not None and status > 0:
            self._write(previous)
        advice = (
            f"The likely cause is a library with no build for a Python after {newest}. "
            f"Install Python {newest} (https://www.python.org/downloads/) and run this script "
            "with it."
            if newest
            else "The usual causes are no network, a full disk, or a library with no build for "
            "this system or Python. It is safe to run the same command again."
        )
        raise SetupError(
            f"Installing failed on Python {platform.python_version()}; pip gives the reason above."
            f"\n{advice}"
        )

    def _newest_python_if_older(self) -> str | None:
        """The newest that pyproject.toml claims, if the one that runs this is newer still."""
        claims = " ".join(self._settings().get("project", {}).get("classifiers", []))
        minors = [int(minor) for minor in re.findall(r"Python :: 3\.(\d+)", claims)]
        return f"3.{max(minors)}" if minors and sys.version_info[1] > max(minors) else None

    def _install(self, dev: bool) -> int:
        # Relative, because pip would read brackets in the checkout's path as extras.
        editable = ("--no-build-isolation", "--only-binary=tokenizers,hf-xet", "--editable")
        if self._extras:
            return self._pip(*editable, f".[{self._extras}]")
        status = self._pip(*editable, ".[dev,semantic]" if dev else ".[semantic]")
        # The checks need the extra. The product does not, and onnxruntime is not built everywhere.
        if status > 0 and not dev and (status := self._pip(*editable, ".")) == 0:
            say(
                "Memlens was installed without search by meaning, whose libraries pip could not "
                f"get for this system. All else works. To try again, delete {self.record}"
            )
        return status

    def _create(self) -> None:
        _require_venv()
        import venv

        say(f"Making a Python environment in {self.folder}")
        for part in (self.folder / name for name in _VENV_PARTS):
            if part.is_dir() and not part.is_symlink():
                shutil.rmtree(part)
            else:
                part.unlink(missing_ok=True)
        try:
            venv.create(self.folder, with_pip=True, symlinks=sys.platform != "win32")
        except subprocess.CalledProcessError as error:
            reason = error.output.decode(errors="replace").strip()
            raise SetupError(f"Could not put pip into {self.folder}:\n{reason}") from error
        except ValueError as error:
            raise SetupError(f"Could not set up {self.folder}: {error}") from error

    def _pip(self, *arguments: str) -> int:
        command = [self.program("python"), "-I", "-m", "pip", "install", "--no-input"]
        command += ["--disable-pip-version-check", "--constraint", str(self._constraints)]
        if not sys.stderr.isatty():
            command.append("--quiet")
        return run_aside([*command, *arguments], tool_variables(), self.checkout)

    def _packages(self) -> list[str]:
        """What the environment's Python really finds: nothing, if that Python no longer starts."""
        command = [self.program("python"), "-I", "-c", _LIST_PACKAGES]
        try:
            listing = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True)
        except OSError:
            return []
        return sorted(listing.stdout.decode(errors="replace").split())

    def _settings(self) -> dict[str, Any]:
        path = self.checkout / "pyproject.toml"
        try:
            return tomllib.loads(path.read_text(encoding="utf-8"))
        except tomllib.TOMLDecodeError as error:
            raise SetupError(f"Could not read {path}: {error}") from error

    def _fingerprint(self) -> str:
        """Covers what decides the installation, and not the source or the linters' settings."""
        settings = self._settings()
        inputs = [
            settings.get("build-system"),
            settings.get("project"),
            settings.get("tool", {}).get("hatch"),
            self._constraints.read_text(encoding="utf-8"),
        ]
        return hashlib.sha256(json.dumps(inputs, sort_keys=True).encode()).hexdigest()

    def _recorded(self) -> Installation | None:
        try:
            installed = Installation(**json.loads(self.record.read_bytes()))
        except (FileNotFoundError, NotADirectoryError, ValueError, TypeError):
            return None
        # An environment is full of absolute paths, so a moved or copied one is of no use.
        return installed if installed.checkout == str(self.checkout) else None

    def _write(self, installed: Installation) -> None:
        self.record.write_text(json.dumps(asdict(installed), indent=2), encoding="utf-8")


def _require_venv() -> None:
    missing = [name for name in ("venv", "ensurepip") if importlib.util.find_spec(name) is None]
    if not missing:
        return
    if this_systems_manager() is APT:
        package = f"python{sys.version_info.major}.{sys.version_info.minor}-venv"
        remedy = f"Run this, then try again:\n\n    {APT.command_to_type([package])}\n"
    else:
        remedy = "Add that with your system's package manager, or use a Python from python.org."
    raise SetupError(
        f"This Python cannot make environments: it has no {' or '.join(missing)} module.\n{remedy}"
    )
