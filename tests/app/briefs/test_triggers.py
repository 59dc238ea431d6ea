from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.briefs.triggers import Occasion, Sort, read_trigger

TODAY = date(2030, 5, 10)


@pytest.mark.parametrize(
    ("written", "sort", "text"),
    [
        ("Session start", Sort.START, "session start"),
        ("session_start", Sort.START, "session start"),
        ("on-request", Sort.ON_REQUEST, "on request"),
        ("tests/*", Sort.FILE, "tests/*"),
        ("*.sql", Sort.FILE, "*.sql"),
        ("setup.py", Sort.FILE, "setup.py"),
        ("file: My Notes", Sort.FILE, "My Notes"),
        ("2030-05-12", Sort.DATE, "2030-05-12"),
        ("date:2030-05-12T09:00+02:00", Sort.DATE, "2030-05-12"),
        ("2030-13-45", Sort.TOPIC, "2030-13-45"),
        ("topic: session start", Sort.TOPIC, "session start"),
        ("when: on request", Sort.ON_REQUEST, "on request"),
        ("rain charts", Sort.TOPIC, "rain charts"),
    ],
)
def test_reading(written, sort, text):
    trigger = read_trigger(written)
    assert (trigger.sort, trigger.text) == (sort, text)


@pytest.mark.parametrize(
    ("pattern", "path", "matches"),
    [
        ("tests/*", "tests/unit/a.py", True),
        ("tests/*", "/home/tests/work/tests/a.py", True),
        ("tests/*", "/home/tests/work/src/a.py", False),
        ("tests/*", "contests/a.py", False),
        ("tests/", r"C:\Code\Tests\a.py", True),
        ("*.sql", "/srv/db/001.SQL", True),
        ("*.sql", "sql.txt", False),
        ("src/**/*.ts", "./src/a.ts", True),
        ("app/[id]/page.tsx", "/site/app/[id]/page.tsx", True),
        ("/etc/hosts", "/etc/hosts", True),
        ("Makefile", "/site/Makefile", True),
        ("site", "/site/Makefile", False),
    ],
)
def test_files(pattern, path, matches):
    occasion = Occasion(TODAY, None, [path], ["/home/tests/work"])
    assert occasion.is_about(read_trigger(pattern)) is matches


@pytest.mark.parametrize(
    ("trigger", "topic", "matches"),
    [
        ("charts", "Redraw the chart", True),
        ("migrations/*", "a migration", True),
        ("Łódź", "lodz office", True),
        ("how we deploy", "How do we test?", False),
        ("on request", "the request handler", False),
    ],
)
def test_topics(trigger, topic, matches):
    assert Occasion(TODAY, topic, []).is_about(read_trigger(trigger)) is matches


@given(st.text("ab/*?[]!-^\\.:& ", max_size=12), st.text(max_size=12))
def test_no_trigger_or_path_is_an_error(written, path):
    assert Occasion(TODAY, path, [path]).is_about(read_trigger(written)) in (True, False)
