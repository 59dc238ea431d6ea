import shutil

from app.doctor.examining import examine_open
from app.doctor.findings import State
from app.meaning.switching import turn_on
from tests.support.harm import codes
from tests.support.meaning import model_folder


def test_a_model_that_has_gone_is_a_warning(vault, tmp_path):
    folder = shutil.copytree(model_folder(), tmp_path / "model")
    turn_on(vault, folder)
    assert "model_unusable" not in codes(examine_open(vault), State.WARNING)
    shutil.rmtree(folder)
    report = examine_open(vault)
    assert report.ok and "model_unusable" in codes(report, State.WARNING)
