"""The real sentence model, fetched once for each Python environment."""

import os
import sys
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import pytest

from app.meaning.download import download
from app.meaning.errors import HubUnreachableError, ModelError
from app.meaning.indexing import backlog, catch_up
from app.meaning.loading import unload
from app.meaning.model import Model
from app.meaning.switching import turn_on
from app.meaning.worker import Worker
from store.locks import file_lock


def model_folder():
    """Skips the test if the hub cannot be reached. Any other trouble fails it."""
    if given := os.environ.get("MEMLENS_TEST_MODEL"):
        return Path(given)
    folder = Path(sys.prefix, "memlens-test-model")
    if unreachable := _fetch(folder):
        pytest.skip(f"The sentence model is not in {folder}. {unreachable}")
    return folder


@cache
def _fetch(folder):
    lock = folder.with_suffix(".lock")
    with file_lock(lock, shared=False, wait_seconds=300, busy="The model is still being fetched."):
        try:
            download(folder=folder)
        except HubUnreachableError as error:
            return str(error)
    return None


def with_meaning(vault):
    """Turns it on, and makes every vector that is due."""
    turn_on(vault, model_folder())
    catch_up(vault)
    return vault


def waiting(vault):
    with vault.read() as tx:
        return backlog(tx)


def stored_vectors(vault):
    with vault.read() as tx:
        return tx.memory_vectors.count()


@contextmanager
def working(vault, *, paused=False):
    """The background worker, as a window or a server runs it."""
    worker = Worker(vault)
    worker.pause(paused)
    worker.start()
    try:
        yield worker
    finally:
        worker.wait()


def fail_on(monkeypatch, *words):
    """Returns the set of words on which the model fails, to be emptied when it should recover."""
    failing, vector = set(words), Model.vector

    def unreliable(model, text):
        if any(word in text for word in list(failing)):
            raise ModelError("The model could not read a text.")
        return vector(model, text)

    monkeypatch.setattr(Model, "vector", unreliable)
    return failing


def without_the_extra(monkeypatch):
    unload()
    for name in ("onnxruntime", "tokenizers", "huggingface_hub"):
        monkeypatch.setitem(sys.modules, name, None)
