"""How a model's vectors of each token become one for the text."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import TypeAlias

import numpy as np

from app.meaning.errors import ModelError
from app.meaning.files import json_text
from app.translation import tr
from store.vector_matrix import Vector

Pooling: TypeAlias = Callable[[Vector], Vector]

_WAYS: dict[str, Pooling] = {
    "mean": lambda tokens: tokens.mean(axis=0, dtype=np.float32),
    "cls": lambda tokens: tokens[0],
    "max": lambda tokens: tokens.max(axis=0),
    "lasttoken": lambda tokens: tokens[-1],
}
_FLAG = "pooling_mode_"


def pooling_in(config: Path | None) -> Pooling:
    """sentence-transformers writes either `pooling_mode` or a flag for each mode."""
    if config is None:
        return _WAYS["mean"]
    try:
        settings = json.loads(json_text(config))
        flagged = [key for key, on in settings.items() if key.startswith(_FLAG) and on is True]
        named = settings.get("pooling_mode") or flagged
        [mode] = [named] if isinstance(named, str) else named
        return _WAYS[mode.removeprefix(_FLAG).removesuffix("_tokens").removesuffix("_token")]
    except json.JSONDecodeError as error:
        raise ModelError(
            tr("{config} is not valid JSON: see line {lineno}.", config=config, lineno=error.lineno)
        ) from None
    except (AttributeError, KeyError, RecursionError, TypeError, ValueError):
        raise ModelError(
            tr(
                "{config} must name one pooling mode of: {names}.",
                config=config,
                names=", ".join(_WAYS),
            )
        ) from None
