"""Every link, picture and path in the manual leads somewhere, and everything is led to."""

import re
from urllib.parse import unquote, urlsplit

import pytest

from app import manual
from screenshots import SCENES
from tests.docs.pages import PAGES, ROOT, code_spans, of_type, shell_examples

_FOLDERS = "app|docs|packaging|resources|store|tests|ui"


def targets(page):
    """Each relative link and picture, as a file and an anchor."""
    for token in of_type(page, "link_open", "image"):
        link = urlsplit(token.attrGet("href") or token.attrGet("src"))
        if not link.scheme:
            path = (ROOT / page).parent / unquote(link.path) if link.path else ROOT / page
            yield path.resolve(), link.fragment


def anchors(path):
    return {one.anchor for one in manual.page(path.relative_to(ROOT).as_posix()).sections}


@pytest.mark.parametrize("page", PAGES)
def test_links_and_pictures_resolve(page):
    assert [
        (path.name, anchor)
        for path, anchor in targets(page)
        if not path.is_file() or (anchor and anchor not in anchors(path))
    ] == []


@pytest.mark.parametrize("page", PAGES)
def test_files_and_modules_that_are_named_exist(page):
    code = " ".join([*code_spans(page), *shell_examples(page)])
    paths = re.findall(rf"(?<![\w/.~])(?:{_FOLDERS})/[\w/.-]*", code)
    modules = [
        one.replace(".", "/") for one in re.findall(r"-m (tests[a-z_.]+[a-z])\b(?!\.)", code)
    ]
    assert [path for path in paths if not (ROOT / path).exists()] == []
    assert [one for one in modules if not any(ROOT.glob(f"{one}*"))] == []


def test_every_page_is_reached_from_the_contents():
    assert sorted([manual.FRONT_PAGE, *manual.every_page()]) == sorted(PAGES)


def test_the_contents_list_every_topic():
    topics = [page for page in PAGES if page.count("/") == 1]
    assert sorted(entry.page for entry in manual.contents()) == topics


def test_the_pictures_are_those_that_are_shown_and_that_the_script_takes():
    shown = {path.name for page in PAGES for path, _ in targets(page) if path.suffix == ".png"}
    assert {path.name for path in (ROOT / "docs" / "pictures").iterdir()} == shown
    assert {f"{scene.__name__.rstrip('_')}.png" for scene in SCENES} == shown


@pytest.mark.parametrize("page", PAGES)
def test_there_is_no_html_but_comments(page):
    html = [token.content.strip() for token in of_type(page, "html_block", "html_inline")]
    assert [one for one in html if not re.fullmatch(r"<!--[^>]*-->", one)] == []
