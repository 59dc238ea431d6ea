import gettext
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

import translations
from app.translation import in_english, tr, use_catalogue, use_language
from app.wording import counted, memories
from tests.gallery.pseudo import OPEN
from translating import catalogues
from translating.messages import Fault, Message, read_source

ROOT = Path(__file__).parents[2]
SAMPLE = """
from app.translation import tr, trn
from app.wording import counted

tr("Hello, {name}.", name=name)
counted(count, "day")
trn("{count} of {all} is", "{count} of {all} are", count, all=9)
"""


@pytest.fixture
def locales(tmp_path, monkeypatch):
    (tmp_path / "sample.py").write_text(SAMPLE)
    monkeypatch.setattr(translations, "ROOT", tmp_path)
    monkeypatch.setattr(translations, "SOURCE", [tmp_path / "sample.py"])
    monkeypatch.setattr(translations, "LOCALES", tmp_path / "locale")
    monkeypatch.setattr("store.translation.files", lambda _: tmp_path)
    yield tmp_path / "locale"
    use_catalogue(gettext.NullTranslations())


def script(*arguments):
    return CliRunner().invoke(translations.commands, arguments)


def translate(path, old, new):
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), "utf-8")


def test_every_sentence_can_be_translated():
    found = list(read_source(ROOT, translations.SOURCE))
    assert [str(one) for one in found if isinstance(one, Fault)] == []
    assert sum(isinstance(one, Message) for one in found) > 3000


@pytest.mark.parametrize(
    ("call", "problem"),
    [
        ('tr(f"Hello, {name}")', "literals"),
        ("counted(count, noun)", "literals"),
        ('tr(", and more")', "piece of a sentence"),
        ('tr("Hello, {name}.", nmae=name)', "placeholders"),
        ('tr("It {verb}.", verb="is" if one else "are")', "stay English"),
    ],
)
def test_what_would_defeat_a_translator_is_found(locales, call, problem):
    (locales.parent / "sample.py").write_text(SAMPLE + call)
    result = script("check")
    assert result.exit_code == 1
    assert re.search(f"sample.py:8: .*{problem}", result.output)


def test_a_translation_is_made_kept_and_spoken(locales):
    assert script("update", "pl").exit_code == 0
    path = catalogues.po_file(locales, "pl")
    translate(path, 'Hello, {name}."\nmsgstr ""', 'Hello, {name}."\nmsgstr "Cześć, {name}."')
    for form, word in enumerate(("dzień", "dni (kilka)", "dni (wiele)")):
        translate(path, f'msgstr[{form}] ""', f'msgstr[{form}] "{{count}} {word}"')
    assert script("update", "pl").exit_code == script("compile").exit_code == 0

    assert use_language(["fi-FI", "pl-PL", "en"]) == "pl_PL"
    assert tr("Hello, {name}.", name="{Zoë}") == "Cześć, {Zoë}."
    assert [counted(n, "day") for n in (1, 3, 5)] == ["1 dzień", "3 dni (kilka)", "5 dni (wiele)"]
    assert memories(2) == "2 memories"
    with in_english():
        assert counted(3, "day") == "3 days"
    assert use_language(["en-GB", "pl"]) == "en"
    assert counted(3, "day") == "3 days"


@pytest.mark.parametrize("wrong", ["Hej, {navn}.", "Hej.", "Hej, {name", "Hej, {name.__class__}."])
def test_a_translation_that_would_fail_is_refused(locales, wrong):
    script("update", "da")
    path = catalogues.po_file(locales, "da")
    translate(path, 'Hello, {name}."\nmsgstr ""', f'Hello, {{name}}."\nmsgstr "{wrong}"')
    result = script("compile")
    assert result.exit_code == 1 and wrong in result.output
    assert not path.with_suffix(".mo").exists()


def test_an_unknown_language_is_named(locales):
    result = script("update", "../elsewhere")
    assert result.exit_code == 1 and "../elsewhere" in result.output
    assert not locales.exists()


def python(*arguments):
    variables = {**os.environ, "PYTHONPATH": str(ROOT)}
    done = subprocess.run([sys.executable, *arguments], capture_output=True, env=variables)
    assert done.returncode == 0, done.stderr.decode()
    return json.loads(done.stdout)


def test_what_is_stored_exported_or_told_to_agents_stays_english(tmp_path):
    found = python("-m", "tests.translation.in_another_language", str(tmp_path))
    assert all(found.values())
    shown = (*found.pop("log"), *found.pop("stages"))
    assert [words for words in shown if OPEN not in words] == []
    assert re.findall(f".{{0,60}}{OPEN}.{{0,60}}", json.dumps(found, ensure_ascii=False)) == []


TOO_EARLY = """
import gettext, json, sys
from app.translation import use_catalogue
asked = []
class Listening(gettext.NullTranslations):
    def gettext(self, message):
        asked.append(message)
        return message
use_catalogue(Listening())
import ui.cli.main, ui.desktop.language
def stop(_):
    print(json.dumps(asked))
    sys.exit(0)
ui.desktop.language.speak_the_owners_language = stop
ui.cli.main.main()
"""


@pytest.mark.parametrize("arguments", [[], ["demo"]])
def test_the_language_is_chosen_before_any_word(arguments):
    assert python("-c", TOO_EARLY, *arguments) == []
