"""Real ONNX files that look each word up in a seeded table, in the shapes that exports have."""

import json

import numpy as np
from tokenizers import Tokenizer, models, pre_tokenizers

from app.meaning.centring import _UNRELATED

WORDS = sorted({*" ".join(_UNRELATED).split(), "red", "green", "tea", "boat"})
INT32, INT64, _FLOAT = 6, 7, 1


def _number(value):
    return bytes([value]) if value < 128 else bytes([value % 128 + 128]) + _number(value // 128)


def _message(*fields):
    """Protocol buffers, from pairs of a field's number and its value."""
    out = b""
    for number, value in fields:
        if isinstance(value, int):
            out += _number(number * 8) + _number(value)
        else:
            content = value.encode() if isinstance(value, str) else value
            out += _number(number * 8 + 2) + _number(len(content)) + content
    return out


def _value(name, kind):
    return _message((1, name), (2, _message((1, _message((1, kind))))))


def tiny_model(
    folder,
    *,
    name="model.onnx",
    width=64,
    offset=0,
    inputs=("input_ids",),
    kind=INT64,
    output="last_hidden_state",
    pooled=False,
    weights=None,
    pooling=None,
):
    """Returns each word's row. `pooled` adds a second output, the largest of each column."""
    rows = np.random.default_rng(8).normal(offset, 1, (len(WORDS) + 1, width)).astype(np.float32)
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    data = [(9, rows.tobytes())]
    if weights:
        (path.parent / weights).write_bytes(rows.tobytes())
        data = [(13, _message((1, "location"), (2, weights))), (14, 1)]
    graph = [
        (1, _message((1, "table"), (1, "input_ids"), (2, output), (4, "Gather"))),
        (2, "tiny"),
        (5, _message((1, len(rows)), (1, width), (2, _FLOAT), (8, "table"), *data)),
        *((11, _value(one, kind)) for one in inputs),
        (12, _value(output, _FLOAT)),
    ]
    if pooled:
        axes = _message((1, "axes"), (8, 1), (20, 7))
        flat = _message((1, "keepdims"), (3, 0), (20, 2))
        node = (1, output), (2, "sentence_embedding"), (4, "ReduceMax"), (5, axes), (5, flat)
        graph += [(1, _message(*node)), (12, _value("sentence_embedding", _FLOAT))]
    path.write_bytes(_message((1, 8), (7, _message(*graph)), (8, _message((2, 13)))))
    places = {word: place for place, word in enumerate(["?", *WORDS])}
    tokenizer = Tokenizer(models.WordLevel(places, "?"))
    tokenizer.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
    tokenizer.save(str(folder / "tokenizer.json"))
    if pooling is not None:
        (folder / "1_Pooling").mkdir()
        (folder / "1_Pooling/config.json").write_text(json.dumps(pooling, indent=2))
    return {word: rows[place] for word, place in places.items()}
