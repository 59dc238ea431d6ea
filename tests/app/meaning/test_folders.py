"""A model that the owner chooses."""

import numpy as np
import pytest

from app.meaning import files, loading
from app.meaning.access import meaning_of
from app.meaning.errors import ModelError
from app.meaning.files import files_in
from app.meaning.model import Model
from app.meaning.standing import standing
from app.meaning.switching import turn_on
from tests.support.meaning import model_folder
from tests.support.tiny_models import INT32, tiny_model

ALL_INPUTS = ("input_ids", "attention_mask", "token_type_ids", "position_ids")
FLAGS = {"pooling_mode_cls_token": True, "pooling_mode_mean_tokens": False}


@pytest.mark.parametrize(
    ("export", "expected"),
    [
        ({}, np.add),
        ({"name": "onnx/model.onnx", "width": 768, "inputs": ALL_INPUTS}, np.add),
        ({"name": "encoder_int8.onnx", "kind": INT32, "output": "output_0"}, np.add),
        ({"name": "onnx/model.onnx", "weights": "model.onnx_data"}, np.add),
        ({"pooled": True}, np.maximum),
        ({"pooling": FLAGS}, lambda first, _: first),
        ({"pooling": {"pooling_mode": "lasttoken"}}, lambda _, last: last),
    ],
)
def test_usual_exports(tmp_path, export, expected):
    rows = tiny_model(tmp_path, **export)
    model, wanted = Model(files_in(tmp_path), known=True), expected(rows["green"], rows["tea"])
    assert model.vector("green tea") == pytest.approx(wanted / np.linalg.norm(wanted), abs=1e-6)
    assert Model(files_in(tmp_path)).vector("green tea").shape == wanted.shape


def test_choosing_the_onnx_folder_or_saving_on_windows_gives_the_same(tmp_path):
    tiny_model(tmp_path, name="onnx/model.onnx", pooling=FLAGS)
    before = Model(files_in(tmp_path)).vector("red boat")
    for path, code in (("tokenizer.json", "utf-8-sig"), ("1_Pooling/config.json", "utf-16")):
        (tmp_path / path).write_text((tmp_path / path).read_text(), code)
    assert (Model(files_in(tmp_path / "onnx")).vector("red boat") == before).all()


def test_a_model_that_puts_everything_close_is_centred(tmp_path):
    tiny_model(tmp_path, width=512, offset=1.5)
    raw, centred = Model(files_in(tmp_path), known=True), Model(files_in(tmp_path))
    assert raw.vector("green tea") @ raw.vector("red boat") > 0.7
    assert abs(centred.vector("green tea") @ centred.vector("red boat")) < 0.15
    assert centred.vector("green tea") @ centred.vector("red tea") > 0.4


def test_the_standard_model_tells_that_it_does_not_know_a_language():
    model = Model(files_in(model_folder()), known=True)
    assert model.knows_words_of("Where does she keep her bicycle?")
    for text in ("Gdzie ona trzyma swój rower?", "Где она держит велосипед?", "จักรยานอยู่ที่ไหน"):
        assert not model.knows_words_of(text)


def test_the_standard_model_needs_no_centring():
    found = files_in(model_folder())
    assert (Model(found).vector("Tea") == Model(found, known=True).vector("Tea")).all()


@pytest.mark.parametrize(
    ("export", "overwritten", "said"),
    [
        ({"inputs": ("input_ids", "pixel_values")}, {}, "asks for “pixel_values”"),
        ({"output": "logits"}, {}, "classify or write"),
        ({"width": 2}, {}, "16 to 4,096 numbers"),
        ({"pooling": {"pooling_mode": "weightedmean"}}, {}, "one pooling mode"),
        ({"pooling": []}, {}, "one pooling mode"),
        ({"pooling": {}}, {"1_Pooling/config.json": "{"}, "not valid JSON"),
        ({}, {"model.onnx": "version https://git-lfs"}, "placeholder"),
        ({}, {"model.onnx": ""}, "empty"),
        ({}, {"model.onnx": "words"}, "Could not load .*model.onnx"),
        ({}, {"tokenizer.json": "{}"}, "Could not load .*tokenizer.json"),
        ({}, {"tokenizer.json": None}, "no tokenizer.json"),
        ({}, {"model.onnx": None}, "holds no model"),
        ({"name": "a.onnx"}, {"b.onnx": "words"}, "several"),
        ({"weights": "heavy"}, {"heavy": None}, "heavy, which is missing"),
    ],
)
def test_an_unfit_folder_is_refused_with_the_cause(vault, tmp_path, export, overwritten, said):
    folder = tmp_path / "model"
    tiny_model(folder, **export)
    for name, text in overwritten.items():
        (folder / name).unlink() if text is None else (folder / name).write_text(text)
    with pytest.raises(ModelError, match=said):
        turn_on(vault, folder)
    assert not standing(vault).on


def test_too_large_a_model_is_refused(tmp_path, monkeypatch):
    tiny_model(tmp_path)
    monkeypatch.setattr(files, "MOST_GIGABYTES", 0.000001)
    with pytest.raises(ModelError, match="is larger than"):
        files_in(tmp_path)


def test_changed_weights_are_read_once_and_noticed_when_put_back(vault, tmp_path, monkeypatch):
    folder, read, digest_of = tmp_path / "model", [], files.digest_of
    tiny_model(folder, weights="heavy")
    turn_on(vault, folder)
    weights = (folder / "heavy").read_bytes()
    (folder / "heavy").write_bytes(weights[::-1] + b"!")
    loading.unload()
    monkeypatch.setattr(files, "digest_of", lambda path: read.append(path.name) or digest_of(path))

    with vault.read() as tx:
        assert [meaning_of(tx) for _ in range(3)] == [None] * 3
        assert read.count("heavy") == 1
        assert "has changed" in standing(vault).trouble
        (folder / "heavy").write_bytes(weights)
        assert meaning_of(tx)
