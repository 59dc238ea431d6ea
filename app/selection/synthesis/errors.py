"""Apart from the client, so that naming the error loads no network code."""

from store.errors import MemlensError


class ModelError(MemlensError):
    """The language model is absent, too slow, or answers with something else."""

    code = "language_model"
