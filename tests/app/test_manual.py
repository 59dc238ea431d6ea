import pytest

from app import manual
from app.errors import NotFoundError

FRONT = """# Front

| Not | Contents |
|---|---|
| [Other](docs/other.md) | no |

## Manual

| Page | Covers |
|---|---|
| [Kettles](docs/kettles.md) | Boiling, with [more](docs/more/scale.md) |
"""
KETTLES = """# Kettles

![A kettle](pictures/kettle.png) See [scale](more/scale.md#vinegar) and [below](#on-off).

## On, `off`

Press the switch. Water boils.

## On, off

## Water

Fill it.
"""
SCALE = "# Scale\n\n## Vinegar\n\nWater leaves it. [Back](../kettles.md), [out](https://example.org/a.md)\n"


@pytest.fixture
def pages(tmp_path, monkeypatch):
    (tmp_path / "docs" / "more").mkdir(parents=True)
    texts = {"README.md": FRONT, "docs/kettles.md": KETTLES, "docs/more/scale.md": SCALE}
    for path, text in texts.items():
        (tmp_path / path).write_text(text)
    monkeypatch.setattr(manual, "manual_folder", lambda: tmp_path)
    manual.page.cache_clear()
    yield
    manual.page.cache_clear()


def test_contents_links_and_anchors(pages):
    kettles = manual.page("docs/kettles.md")
    assert manual.contents() == (
        manual.Entry("docs/kettles.md", "", "Kettles", "Boiling, with more"),
    )
    assert manual.every_page() == ["docs/kettles.md", "docs/more/scale.md"]
    assert kettles.links == ("docs/more/scale.md#vinegar", "docs/kettles.md#on-off")
    assert 'src="docs/pictures/kettle.png"' in kettles.html
    assert [one.anchor for one in kettles.sections] == ["kettles", "on-off", "on-off-1", "water"]


def test_search_puts_headings_and_topics_first(pages):
    assert [one.title for one in manual.search("WAT")] == ["Water", "On, off", "Vinegar"]
    assert [one.title for one in manual.search("water boil")] == ["On, off"]
    assert manual.search("ater") == manual.search(" ") == manual.search("[(*") == []


def test_a_missing_page_is_named(pages):
    with pytest.raises(NotFoundError, match=r"docs/other\.md"):
        manual.page("docs/other.md")


def test_every_real_page_opens():
    assert all(manual.page(path).title for path in manual.every_page())
