"""An ONNX sentence model, which turns a text into a vector on this computer."""

import os
from collections.abc import Callable
from typing import Any

import numpy as np

from app.meaning.centring import centre_of
from app.meaning.errors import ModelError
from app.meaning.extra import require_installed
from app.meaning.files import ModelFiles, json_text
from app.meaning.pooling import pooling_in
from app.translation import tr
from store.vector_matrix import Vector
from store.words import words

# The rest of a longer text is not read.
MOST_TOKENS = 256
WIDTHS = range(16, 4097)

_INPUTS: dict[str, Callable[[Any], Any]] = {
    "input_ids": np.asarray,
    "attention_mask": np.ones_like,
    "token_type_ids": np.zeros_like,
    "position_ids": lambda ids: np.arange(ids.size).reshape(ids.shape),
}
_UNKNOWN = frozenset(("[UNK]", "<unk>"))
_MOST_TOKENS_OF_ONE_LANGUAGE = 60_000
_OUTPUTS = ("sentence_embedding", "last_hidden_state", "token_embeddings")


class Model:
    """Safe to share between threads."""

    def __init__(self, files: ModelFiles, *, known: bool = False) -> None:
        """A `known` model is neither tried out nor centred."""
        require_installed()
        self._pool = pooling_in(files.pooling)
        self._tokenizer, self._session = _tokenizer(files), _session(files)
        self._inputs = {
            one.name: np.int32 if "int32" in one.type else np.int64
            for one in self._session.get_inputs()
        }
        outputs = [one.name for one in self._session.get_outputs()]
        self._output = next((name for name in _OUTPUTS if name in outputs), outputs[0])
        vocabulary = self._tokenizer.get_vocab_size(with_added_tokens=False)
        self._many_languages: bool = vocabulary > _MOST_TOKENS_OF_ONE_LANGUAGE
        self._centre: Vector | None = None
        if not known:
            self._try_out(files)
            self._centre = centre_of(self.vector)

    def vector(self, text: str) -> Vector:
        """One text at a time: in a batch, a quantised model's result depends on the others."""
        try:
            ids = np.array([self._tokenizer.encode(text).ids], np.int64)
            given = {name: _INPUTS[name](ids).astype(kind) for name, kind in self._inputs.items()}
            result = np.asarray(self._session.run([self._output], given)[0][0], np.float32)
            vector = self._pool(result) if result.ndim == 2 else result
        except Exception:
            raise ModelError(tr("The model could not read a text.")) from None
        return _unit(vector) if self._centre is None else _unit(_unit(vector) - self._centre)

    def knows_words_of(self, text: str) -> bool:
        """A model of one language cuts another into scraps, and finds all such texts alike."""
        try:
            every = self._tokenizer.encode(text, add_special_tokens=False).tokens
        except Exception:
            return False
        tokens = [one for one in every if any(map(str.isalpha, one))]
        if not _UNKNOWN.isdisjoint(tokens):
            return False
        return self._many_languages or len(tokens) <= 3 or len(tokens) < 2 * len(words(text))

    def _try_out(self, files: ModelFiles) -> None:
        unfit = tr("{network} is not a sentence model that Memlens can use", network=files.network)
        if others := sorted(self._inputs.keys() - _INPUTS.keys()):
            raise ModelError(tr("{unfit}: it asks for “{other}”.", unfit=unfit, other=others[0]))
        if "logits" in self._output:
            raise ModelError(tr("{unfit}: it was made to classify or write text.", unfit=unfit))
        try:
            shapes = {self.vector(text).shape for text in ("Hello", "A long text. " * MOST_TOKENS)}
        except ModelError:
            raise ModelError(
                tr("{unfit}: it fails on a sample. Is the tokenizer its own?", unfit=unfit)
            ) from None
        if len(shapes) > 1 or len(shape := shapes.pop()) != 1 or shape[0] not in WIDTHS:
            raise ModelError(
                tr(
                    "{unfit}: it must give {width} to {width_2:,} numbers a text.",
                    unfit=unfit,
                    width=WIDTHS[0],
                    width_2=WIDTHS[-1],
                )
            )


def _unit(vector: Vector) -> Vector:
    length = np.float32(np.linalg.norm(vector))
    if not 0 < length < np.inf:
        raise ModelError(tr("The model gave no usable result for a text."))
    return vector / length


def _tokenizer(files: ModelFiles) -> Any:
    text = json_text(files.tokenizer)
    try:
        from tokenizers import Tokenizer

        tokenizer = Tokenizer.from_str(text)
    # Neither library has a base class for its errors.
    except Exception as error:
        raise ModelError(
            tr(
                "Could not load {tokenizer}: {brief}",
                tokenizer=files.tokenizer,
                brief=_brief(error),
            )
        ) from None
    tokenizer.no_padding()
    tokenizer.enable_truncation(MOST_TOKENS)
    # Some kinds remember the words that they have split, which would outlast forgetting.
    if resize_cache := getattr(tokenizer.model, "_resize_cache", None):
        resize_cache(0)
    return tokenizer


def _session(files: ModelFiles) -> Any:
    # It reports its use by default, and reads this when it is imported.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    try:
        import onnxruntime

        # Some builds for Windows do not heed the variable.
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.log_severity_level = 4
        return onnxruntime.InferenceSession(
            str(files.network), options, providers=["CPUExecutionProvider"], enable_fallback=False
        )
    except Exception as error:
        raise ModelError(
            tr("Could not load {network}: {brief}", network=files.network, brief=_brief(error))
        ) from None


def _brief(error: Exception) -> str:
    return str(error).strip().rpartition("failed:")[2][:200].rstrip(".") + "."
