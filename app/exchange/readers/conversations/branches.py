"""Finds the conversation as it last stood in a tree of edits and retries."""

import math
from bisect import bisect_left
from datetime import datetime
from typing import NamedTuple

from app.exchange.readers.conversations.findings import Findings, Remark
from app.exchange.transcript import Turn
from store.records import Moment


class Node(NamedTuple):
    parent: str | None
    time: Moment | None
    # None for what is not shown, which still links its parent to its children.
    turn: Turn | None


def active_turns(nodes: dict[str, Node], tip: str | None, findings: Findings) -> list[Turn]:
    """The turns from the root to `tip`, or to the newest leaf when that is no node."""
    if not nodes:
        return []
    by_age = sorted(nodes, key=lambda key: _seconds(nodes[key]))
    if tip not in nodes:
        tip = _leaf_below(by_age[-1], {nodes[key].parent: key for key in by_age})
    bridges = _bridges(nodes, by_age)
    path: dict[str, Turn | None] = {}
    while tip is not None and tip in nodes and tip not in path:
        parent, _, path[tip] = nodes[tip]
        tip = bridges.get(parent, parent)
    turns = [turn for turn in reversed(path.values()) if turn]
    findings.remark(Remark.OFF_BRANCH, sum(1 for node in nodes.values() if node.turn) - len(turns))
    return turns


def _seconds(node: Node) -> float:
    return node.time.timestamp() if isinstance(node.time, datetime) else -math.inf


def _leaf_below(key: str, newest_child: dict[str | None, str]) -> str:
    # Popping ends a cycle.
    while child := newest_child.pop(key, None):
        key = child
    return key


def _bridges(nodes: dict[str, Node], by_age: list[str]) -> dict[str | None, str | None]:
    """Exports drop tool nodes. What came last before a missing parent's children stands in."""
    times = [_seconds(nodes[key]) for key in by_age]
    bridges: dict[str | None, str | None] = {}
    for key, time in zip(by_age, times, strict=True):
        parent = nodes[key].parent
        if parent is not None and parent not in nodes:
            earlier = bisect_left(times, time)
            bridges.setdefault(parent, by_age[earlier - 1] if earlier else None)
    return bridges
