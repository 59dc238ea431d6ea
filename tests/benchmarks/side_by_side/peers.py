"""Installs the peers, in a folder of their own. Nothing else here uses the network."""

import json
import os
import shutil
import site
import subprocess
import sys
from importlib import metadata

_REFERENCE, _REFERENCE_VERSION = "@modelcontextprotocol/server-memory", "2026.8.31"
_PYTHON_PACKAGES = {"mem0ai": "2.2.1", "langgraph-checkpoint-sqlite": "3.1.2", "orjson": "3.13.0"}


def install(work, *, reference, python):
    present = versions(work)
    if reference and present.get(_REFERENCE) != _REFERENCE_VERSION:
        if not (npm := shutil.which("npm")):
            sys.exit(
                "The reference server needs Node.js and npm. Install them, or pass --no-peers."
            )
        package = f"{_REFERENCE}@{_REFERENCE_VERSION}"
        _run(npm, "install", "--prefix", work / "reference", "--no-audit", "--no-fund", package)
    if python and not _PYTHON_PACKAGES.items() <= present.items():
        _run(sys.executable, "-m", "venv", work / "python")
        pins = [f"{name}=={version}" for name, version in _PYTHON_PACKAGES.items()]
        _run(python_in(work), "-m", "pip", "install", "--quiet", *pins)


def versions(work):
    """Of those that are installed."""
    folders = [str(one) for one in (work / "python").rglob("site-packages")]
    installed = {one.name: one.version for one in metadata.distributions(path=folders)}
    found = {name: installed[name] for name in _PYTHON_PACKAGES if name in installed}
    if (package := _reference_folder(work) / "package.json").exists() and shutil.which("node"):
        found[_REFERENCE] = json.loads(package.read_text(encoding="utf-8"))["version"]
        found["node"] = subprocess.check_output(["node", "--version"], text=True).strip()
    return found


def reference_command(work):
    return [shutil.which("node"), str(_reference_folder(work) / "dist" / "index.js")]


def python_in(work):
    return str(work / "python" / "bin" / "python")


def python_variables():
    return {
        "MEM0_TELEMETRY": "False",
        "LANGSMITH_TRACING": "false",
        "OPENAI_API_KEY": "unused",
        "OUR_PACKAGES": os.pathsep.join(site.getsitepackages()),
    }


def _reference_folder(work):
    return work / "reference" / "node_modules" / _REFERENCE


def _run(*command):
    if subprocess.run(command, stdout=sys.stderr, check=False).returncode:
        sys.exit("A peer could not be installed. To measure only Memlens, pass --no-peers.")
