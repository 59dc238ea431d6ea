"""Where a model's files are, and the digest by which they are known again."""

import hashlib
import json
import mmap
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from app.location import default_folder
from app.meaning.errors import ModelError
from app.translation import tr

MOST_GIGABYTES = 4

_NETWORKS = ("onnx/model_quantized.onnx", "model_quantized.onnx", "onnx/model.onnx", "model.onnx")
_TOKENIZER = "tokenizer.json"
_POOLING = "1_Pooling/config.json"
# How a network names a file that holds its weights: the key, then the length of the name.
_LOCATION = re.compile(rb"\n\x08location\x12([\x01-\x7f])")
_LFS_POINTER = b"version https://git-lfs"


@dataclass(frozen=True, slots=True)
class ModelFiles:
    network: Path
    tokenizer: Path
    pooling: Path | None = None
    weights: tuple[Path, ...] = ()

    @property
    def paths(self) -> list[Path]:
        return [*filter(None, (self.network, self.tokenizer, self.pooling)), *self.weights]

    def digest(self) -> bytes:
        return hashlib.sha256(b"".join(map(digest_of, self.paths))).digest()


def digest_of(path: Path) -> bytes:
    with _reading(path), path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").digest()


def json_text(path: Path) -> str:
    with _reading(path):
        content = path.read_bytes()
    return content.decode(json.detect_encoding(content), errors="replace")


def standard_folder() -> Path:
    """Of the model that Memlens downloads. Every vault on this computer shares it."""
    return default_folder().parent / "models" / "all-MiniLM-L6-v2"


def files_in(folder: Path) -> ModelFiles:
    """A model's folder, or its `onnx` folder."""
    with _reading(folder):
        if not folder.is_dir():
            raise ModelError(tr("There is no folder {folder}.", folder=folder))
        network = _network_in(folder)
        places = [folder, folder.parent] if folder.name == "onnx" else [folder, network.parent]
        if not (tokenizer := _first_file(place / _TOKENIZER for place in places)):
            raise ModelError(
                tr(
                    "{folder} holds no {tokenizer}, which the model needs.",
                    folder=folder,
                    tokenizer=_TOKENIZER,
                )
            )
        pooling = _first_file(place / _POOLING for place in places)
        _check([network])
        files = ModelFiles(network, tokenizer, pooling, _weights_of(network))
        _check(files.paths)
    return files


def stamp_of(folder: Path) -> object:
    """Cheap, and different once a model's file has come, gone or changed."""
    home = folder.parent if folder.name == "onnx" else folder
    try:
        paths = [*home.glob("*"), *home.glob("onnx/*"), *home.glob(_POOLING)]
        return {(path, (found := path.stat()).st_size, found.st_ctime_ns) for path in paths}
    except OSError:
        return None


def _first_file(paths: Iterator[Path]) -> Path | None:
    return next(filter(Path.is_file, paths), None)


def _network_in(folder: Path) -> Path:
    if usual := _first_file(folder / name for name in _NETWORKS):
        return usual
    # macOS leaves hidden twins of files on other systems' disks.
    others = [*folder.glob("[!.]*.onnx"), *folder.glob("onnx/[!.]*.onnx")]
    if len(others) > 1:
        raise ModelError(
            tr("{folder} holds several .onnx files. Name the one to use model.onnx.", folder=folder)
        )
    if not others:
        raise ModelError(
            tr(
                "{folder} holds no model: it needs model.onnx and {tokenizer}.",
                folder=folder,
                tokenizer=_TOKENIZER,
            )
        )
    return others[0]


def _weights_of(network: Path) -> tuple[Path, ...]:
    with network.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
        names = {data[one.end() : one.end() + one[1][0]] for one in _LOCATION.finditer(data)}
    return tuple(network.parent / name.decode(errors="replace") for name in sorted(names))


def _check(paths: list[Path]) -> None:
    for path in paths:
        if not path.is_file():
            raise ModelError(tr("The model needs {path}, which is missing.", path=path))
        with path.open("rb") as stream:
            if stream.read(len(_LFS_POINTER)) in (b"", _LFS_POINTER):
                raise ModelError(
                    tr("{path} is empty or only a placeholder. Download it again.", path=path)
                )
    if sum(path.stat().st_size for path in paths) > MOST_GIGABYTES * 10**9:
        raise ModelError(
            tr(
                "The model in {parent} is larger than {most_gigabytes} GB.",
                parent=paths[0].parent,
                most_gigabytes=MOST_GIGABYTES,
            )
        )


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise ModelError(
            tr(
                "Could not read {filename}: {strerror}.",
                filename=error.filename or path,
                strerror=error.strerror,
            )
        ) from None
