"""Whether the libraries of the extra `semantic` are there."""

from importlib.util import find_spec

from app.meaning.errors import ModelError
from app.translation import tr

NOT_INSTALLED = tr(
    "This Memlens was installed without the extra “semantic”, which search by meaning needs. "
    'To add it, install Memlens again from its folder with: pip install ".[semantic]"'
)


def is_installed() -> bool:
    return all(map(find_spec, ("onnxruntime", "tokenizers", "huggingface_hub")))


def require_installed() -> None:
    if not is_installed():
        raise ModelError(NOT_INSTALLED)
