import json

import pytest

from store.errors import InvalidInputError
from store.vocabulary import SourceFormat

EXPORT = {
    "format": "memlens-export",
    "version": 1,
    "memories": [{"statement": "Zoë 🐝", "pinned": False, "confidence": 0.5, "link": None}],
}


@pytest.mark.parametrize("options", [{}, {"indent": 2, "ensure_ascii": False}])
def test_an_export_is_handed_over_whole_and_a_cut_one_is_refused(read, options):
    data = json.dumps(EXPORT, **options).encode()
    reading = read(data)
    assert (reading.format, reading.export, reading.items) == (SourceFormat.MEMLENS, EXPORT, [])
    for length in range(data.index(b","), len(data)):
        with pytest.raises(InvalidInputError, match="Memlens export that is cut off"):
            read(data[:length])


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"version": 1', '"version" 1', "damaged at line 1"),
        ("]}", "]} {}", "more text after"),
        ("\\udc1d", "", "damaged character"),
        ("null", "[" * 100_000, "nested"),
    ],
    ids=["syntax", "trailing", "surrogate", "nesting"],
)
def test_a_damaged_export_is_refused(read, old, new, cause):
    with pytest.raises(InvalidInputError, match=cause):
        read(json.dumps(EXPORT).replace(old, new))


def test_a_memory_about_the_export_format_is_only_a_memory(read):
    reading = read(json.dumps({"statement": json.dumps(EXPORT)}))
    assert (reading.export, len(reading.items)) == (None, 1)
