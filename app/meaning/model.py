"""An ONNX sentence model, which turns a text into a vector on this computer."""

import os

import numpy as np

from app.meaning.errors import ModelError
from app.meaning.files import ModelFiles
from store.vector_matrix import Vector

# The rest of a longer text is not read.
MOST_TOKENS = 256


class Model:
    """Safe to share between threads."""

    def __init__(self, files: ModelFiles) -> None:
        # It reports its use by default, and reads this when it is imported.
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        try:
            import onnxruntime
            from tokenizers import Tokenizer
        except ImportError:
            raise ModelError("This Memlens was installed without the extra “semantic”.") from None
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.log_severity_level = 4
        try:
            self._tokenizer = Tokenizer.from_file(str(files.tokenizer))
            self._session = onnxruntime.InferenceSession(
                str(files.network), options, providers=["CPUExecutionProvider"]
            )
        # Neither library has a base class for its errors.
        except Exception as error:
            raise ModelError(f"Could not load the model in {files.network.parent}.") from error
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(MOST_TOKENS)
        self._inputs = [one.name for one in self._session.get_inputs()]

    def vector(self, text: str) -> Vector:
        """One text at a time: in a batch, a quantised model's result depends on the others."""
        try:
            ids = np.array([self._tokenizer.encode(text).ids], np.int64)
            given = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
            tokens = self._session.run(None, {name: given[name] for name in self._inputs})[0][0]
        except Exception:
            raise ModelError("The model could not read a text.") from None
        mean: Vector = tokens.mean(axis=0, dtype=np.float32)
        length = np.float32(np.linalg.norm(mean))
        if not 0 < length < np.inf:
            raise ModelError("The model gave no usable result for a text.")
        return mean / length
