"""Recognises what a machine printed: heartbeats, stack traces, log lines, bare hashes and data."""

import json
import re

_LEVEL = r"(?:TRACE|DEBUG|INFO|NOTICE|WARN|WARNING|ERROR|FATAL|CRITICAL)"
_TIME = r"(?:\d{4}-\d\d-\d\d[T ]|[A-Z][a-z]{2} +\d\d? )?\d\d:\d\d:\d\d[.,\d]*+(?:Z|[+-][\d:]{4,5})?"
_STARTS = (
    rf"\[?{_TIME}\]?(?: [^\n]{{0,40}}?\b{_LEVEL}\b| \S+ \S+\[\d+\]:)",
    r"\[?\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d[.,]\d+",
    rf"\[(?i:{_LEVEL})\] |(?:TRACE|DEBUG|INFO|WARN|ERROR|FATAL)(?::| +[\[\d])|{_LEVEL}:\w+:",
    r"(?:time|ts|level)=\S+ \w+=",
    r"Traceback \(most recent call last\)|Exception in thread |goroutine \d+ \[|panic: ",
    r"thread '[^']{1,80}' panicked|Caused by: [\w.]+|Segmentation fault",
    r'File "[^"]{1,300}", line \d+|at [\w$.<>]+ ?\([^()]{1,300}:\d+\)|at \S+:\d+:\d+$',
    r"[\w.]*[a-z](?:Error|Exception):(?: \S++){1,10}$",
    r"\S+\.\w{1,4}:\d+(?::\d+)?: (?:error|warning|note|[A-Z]\d+)",
    r"npm (?:ERR!|WARN|error|warn) |(?:fatal|error(?:\[E\d+\])?): [a-z]|(?:ba|z)?sh: \S+: ",
    r"diff --git |@@ -\d|commit [0-9a-f]{40}|[d-][rwx-]{9}[ @+.]|(?:PASSED|FAILED) \S+::",
    r"HTTP/[\d.]+ \d{3}|(?:GET|POST|PUT|PATCH|DELETE) /\S* (?:HTTP/|\d{3}\b)",
    r"[\d.]{7,15} - \S+ \[\d\d/|\x1b\[|</?(?:tool_|function_)\w+>",
)
_WHOLE = (
    r"(?:heartbeat|keep-?alive|health ?check|ping|pong)"
    r"(?:[\W_]++(?:ok|pong|still|alive|running|up|healthy|received|sent|passed|at|seq|status|utc"
    r"|\d[\dtz]*+(?:ms|s)?))*+",
    r"ok|done|null|none|undefined|true|false|no_reply|no output|status\W+ok|200 ok",
    r"(?:process )?(?:exit(?:ed)?|finished)(?: with)?(?: exit)? (?:code|status):? -?\d+",
    r"\d+ (?:passed|failed)(?:, \d+ \w+)*+(?: in [\d.]+s)?",
    r"(?:sha\d+:|0x)?(?=\d*+[a-f])(?=[a-f]*+\d)[0-9a-f]{7,}+",
    r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}",
)
_MACHINE_LINE = re.compile(rf"{'|'.join(_STARTS)}|(?i:[\W_]*+(?:{'|'.join(_WHOLE)})[\W_]*+$)")
_LONGEST_LINE = 400


def is_noise(text: str) -> bool:
    """A sentence that only quotes an error is not noise, nor is one that leads in a trace."""
    text = text.strip()
    if not any(map(str.isalnum, text)) or _is_json(text):
        return True
    lines = [line for line in text.splitlines() if line.strip()]
    printed = [bool(_MACHINE_LINE.match(line.strip()[:_LONGEST_LINE])) for line in lines]
    # Indented lines are the source code that a trace shows.
    others = sum(
        not (machine or line[0].isspace()) for line, machine in zip(lines, printed, strict=True)
    )
    return printed[0] and others * 4 <= len(lines)


def _is_json(text: str) -> bool:
    if not text.startswith(("{", "[")):
        return False
    try:
        json.loads(text)
    except (ValueError, RecursionError):
        return False
    return True
