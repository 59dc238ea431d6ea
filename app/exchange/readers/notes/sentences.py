"""What the wording of English text says about where a statement ends, and of what kind it is."""

import re

from store.vocabulary import Kind

_END = re.compile(r"[.!?。！？][\"'”’)*_]*$")
_DANGLING = re.compile(
    r"(?:[,;(&/—–-]|\b(?:a|an|the|and|or|but|of|in|on|at|to|for|from|with|by|as|is|are|was|that"
    r"|about|into|than|called|named|e\.g\.|i\.e\.|vs\.|[DM]r\.|Mr?s\.|Prof\.|St\.))$"
)
_LEANS_BACK = re.compile(
    r"(?:It|Its|This|That|These|Those|They|Their|He|His|She|Her|There|Then|But|And|Or|So|Also"
    r"|However|Otherwise|Instead|Because|Both|Such|Except|Unless|Therefore|For example)\b"
)
_POINTS_BACK = re.compile(
    r"\b(?:it|its|this|these|those|they|them|their|he|him|his|she|her|there|such|former|latter)\b"
    r"|^(?:the|each|other|another)\b",
    re.IGNORECASE,
)
_BETWEEN_SENTENCES = re.compile(r"(?<=[^\sA-Z][.!?]) (?=[A-Z])|(?<=[A-Z]{2}[.!?]) (?=[A-Z])")
_ABBREVIATION = re.compile(r"(?:\b[A-Z][a-z]{1,2}|\b(?:Corp|Dept|Univ|etc|approx)|\.\w)\.$")
_RULE = re.compile(
    r"\b(?:must|never|always|should(?:n['’]t)?|do not|don['’]t|forbidden|not allowed|required"
    r"|make sure|remember to)\b"
    r"|(?:^|[:,.] )(?:please |only )?(?:use|avoid|prefer|keep|run|write|follow|add|ask|check|put"
    r"|ensure|include|commit|update|read|pass|skip|treat|answer|reply|respond|no) (?!is |are )",
    re.IGNORECASE,
)
_LIKING = re.compile(r"\b(?:prefers?|likes|dislikes|loves|hates|enjoys|favou?rite)\b", re.I)
_DECISION = re.compile(r"^(?:decision:|(?:we |i )?(?:decided|chose|agreed)\b)", re.IGNORECASE)
_VERB = re.compile(r"\w (?:is|are|was|has|have|uses|prefers|likes|lives|works) \w")
TO_DO = "To do: "


def ends_sentence(text: str) -> bool:
    return bool(_END.search(text[-10:])) and not dangles(text)


def dangles(text: str) -> bool:
    """It stops where no statement can."""
    return bool(_DANGLING.search(text[-12:]))


def leans_back(text: str) -> bool:
    """Its first word needs what came before."""
    return bool(_LEANS_BACK.match(text))


def reads_as_rule(text: str) -> bool:
    return bool(_RULE.search(text.partition("\n")[0].partition(" Why: ")[0]))


def reads_as_sentence(text: str) -> bool:
    return ends_sentence(text) or reads_as_rule(text) or bool(_VERB.search(text))


def kind_of(text: str) -> Kind:
    if text.startswith(TO_DO):
        return Kind.OPEN_LOOP
    if _DECISION.match(text):
        return Kind.DECISION
    return Kind.PREFERENCE if _LIKING.search(text.partition(". ")[0]) else Kind.FACT


def standalone_parts(paragraph: str) -> list[str]:
    """Its sentences. One that needs an earlier one stays with it."""
    parts: list[list[str]] = []
    inside_marks = False
    for sentence in _BETWEEN_SENTENCES.split(paragraph):
        before = parts[-1][-1] if parts else ""
        cut_short = inside_marks or dangles(before) or _ABBREVIATION.search(before[-8:])
        if parts and (cut_short or leans_back(sentence) or _POINTS_BACK.search(sentence)):
            parts[-1].append(sentence)
        else:
            parts.append([sentence])
        inside_marks ^= sum(map(sentence.count, '"“”()`')) % 2 == 1
    return [" ".join(part) for part in parts]
