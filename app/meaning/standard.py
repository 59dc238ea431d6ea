"""The model that Memlens offers to download, pinned to the byte."""

import hashlib
from typing import NamedTuple


class Pinned(NamedTuple):
    name: str
    size: int
    sha256: str


NAME = "all-MiniLM-L6-v2"
HUB = "Hugging Face"
REPOSITORY = f"Xenova/{NAME}"
REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
FILES = (
    Pinned(
        "onnx/model_quantized.onnx",
        22_972_370,
        "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
    ),
    Pinned(
        "tokenizer.json",
        711_661,
        "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
    ),
)
MEGABYTES = round(sum(one.size for one in FILES) / 10**6)
# As `ModelFiles.digest` gives it.
DIGEST = hashlib.sha256(b"".join(bytes.fromhex(one.sha256) for one in FILES)).digest()
