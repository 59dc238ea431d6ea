import pytest

from app.review.detectors import judge
from store.vocabulary import Worth

EXAMPLES = {
    Worth.ROLE: ["Mira leads procurement", "Lars arbejder som udvikler", "Kasia pracuje w banku"],
    Worth.CONSTRAINT: [
        "Never deploy on a Friday",
        "Svar skal være korte",
        "Nie wolno usuwać logów",
    ],
    Worth.PREFERENCE: [
        "The user is tired today and prefers short answers",
        "Jeg foretrækker te",
        "Wolę herbatę",
    ],
    Worth.DECISION: ["We decided on Postgres", "Vi har besluttet at vente", "Wybraliśmy Postgres"],
    Worth.DEADLINE: ["The report is due on Friday", "Fristen er 3. maj", "Termin mija w maju"],
    Worth.MOOD: ["is tired today", "Jeg er træt i dag", "Jestem dziś zmęczona"],
    Worth.ONE_OFF: [
        "had pasta for lunch",
        "ok thanks",
        "thanks, sounds good",
        "Great. Thank you so much!",
        "Tak, det lyder godt",
        "Dobra, dzięki",
        "Answer in French just for this reply",
        "Fik pasta til frokost",
        "Zjadłem makaron na obiad",
    ],
    Worth.STEP: [
        "now running the tests",
        "Ran npm install, 412 packages added",
        "Ran the tests and they pass",
        "I ran pytest again, all green",
        "I'll open the file next",
        "Let me check the logs",
        "Nu kører jeg testene",
        "Teraz uruchamiam testy",
    ],
    Worth.NOISE: [
        "HEARTBEAT_OK",
        "heartbeat: still alive at 12:03:44",
        "2026-03-01 12:00:01,120 INFO worker must restart",
        'Traceback (most recent call last):\n  File "a.py", line 1\n    go()\nKeyError: 3',
        "9fceb02d0ae598e95dc970b74767f19372d61af8",
        '{"status": "ok", "always": true}',
        "12 passed, 1 skipped in 0.31s",
        "---",
    ],
    Worth.ORDINARY: [
        "The office is in Lyon",
        "Thanks, the office is in Lyon",
        "Ok. The spare key is with Noor.",
        "The blue logo looks good",
        "Ran npm install, which only works behind the proxy",
        "Ran the tests and found that the cache ignores the locale",
        "Ran the Berlin marathon",
        "The heartbeat interval is 30 seconds",
        "A KeyError: 3 in the importer means a column is missing",
        "Has had porridge for breakfast every day for years",
        "I am tired today. The spare key is with Noor.",
        "Running the tests takes ten minutes",
        "Now running Postgres 16 in production",
        "Production is currently running on two machines",
        "I'll open a bakery in Lyon",
        "The client is happy with the design today",
        "[Draft] The office moves in May",
        "冷蔵庫は台所にある",
    ],
}


@pytest.mark.parametrize(
    ("text", "worth"), [(text, worth) for worth, texts in EXAMPLES.items() for text in texts]
)
def test_judge(text, worth):
    assert judge(text) is worth
