"""Where a model's files are, and the digest by which they are known again."""

import hashlib
from dataclasses import dataclass
from pathlib import Path

from app.location import default_folder
from app.meaning.errors import ModelError

_NETWORKS = ("onnx/model_quantized.onnx", "model_quantized.onnx", "onnx/model.onnx", "model.onnx")
_TOKENIZER = "tokenizer.json"


@dataclass(frozen=True, slots=True)
class ModelFiles:
    network: Path
    tokenizer: Path

    def digest(self) -> bytes:
        whole = hashlib.sha256()
        for path in (self.network, self.tokenizer):
            try:
                with path.open("rb") as stream:
                    whole.update(hashlib.file_digest(stream, "sha256").digest())
            except OSError as error:
                raise ModelError(f"Could not read {path}: {error.strerror}.") from None
        return whole.digest()


def standard_folder() -> Path:
    """Of the model that Memlens downloads. Every vault on this computer shares it."""
    return default_folder().parent / "models" / "all-MiniLM-L6-v2"


def files_in(folder: Path) -> ModelFiles:
    network = next((folder / name for name in _NETWORKS if (folder / name).is_file()), None)
    if network is None or not (folder / _TOKENIZER).is_file():
        raise ModelError(f"{folder} holds no model: it needs model.onnx and {_TOKENIZER}.")
    return ModelFiles(network, folder / _TOKENIZER)
