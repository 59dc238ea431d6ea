"""The logs of Claude Code and Codex, read whole."""

import pytest

from store.errors import InvalidInputError
from store.vocabulary import SourceFormat
from tests.support.transcripts import (
    block,
    claude_line,
    codex_line,
    codex_message,
    codex_meta,
    lines,
    said,
)


def queued(uuid, prompt, **more):
    attachment = {"type": "queued_command", "prompt": prompt, **more}
    return {"type": "attachment", "uuid": uuid, "attachment": attachment}


def test_claude_code_user_lines_that_no_person_wrote_are_left_out(read):
    openings = (
        *("<command-name>/x</command-name>", "<local-command-stdout>", "<task-notification>"),
        *("[Request interrupted by user]", "Stop hook feedback: no", "<bash-stdout>"),
        "<system-reminder>Rules</system-reminder>",
    )
    flags = ("isMeta", "isCompactSummary", "isSidechain")
    (talk,), reading = read(
        lines(
            {"type": "file-history-snapshot", "messageId": "m"},
            *(claude_line(text, "user", text) for text in openings),
            *(queued(f"q{text}", [block(text)]) for text in openings),
            *(claude_line(flag, "user", "Hidden", **{flag: True}) for flag in flags),
            claude_line("t", "user", [{"type": "tool_result", "content": "Out"}, block("Hook")]),
            claude_line("p", "user", "From an agent", origin={"kind": "peer"}),
            claude_line("e", "assistant", "API Error", isApiErrorMessage=True),
            queued("n", "Finished", commandMode="task-notification"),
            {"type": "queue-operation", "content": "Also this"},
            {"type": "something-new"},
            claude_line("1", "user", "<ide_selection>x</ide_selection>\nUse tabs."),
            claude_line("2", "user", "What is a <system-reminder> tag?"),
            queued("3", "Also this<system-reminder>Rules</system-reminder>"),
        )
    )
    assert said(talk) == [">Use tabs.", ">What is a <system-reminder> tag?", ">Also this"]
    assert [turn.ref for turn in talk.turns] == ["1", "2", "3"]
    assert (talk.ref, talk.folder) == ("session-1", "/home/ida/apiary")
    assert (talk.format, reading.problems, reading.notes) == (SourceFormat.CLAUDE_CODE, [], [])


def test_claude_code_merges_a_reply_and_prefers_the_owners_title(read):
    (talk,), _ = read(
        lines(
            {"type": "summary", "summary": "Summary", "leafUuid": "0"},
            {"type": "custom-title", "customTitle": "Mine"},
            claude_line("1", "assistant", [{"type": "thinking", "thinking": "Hm"}], "r1"),
            claude_line("2", "assistant", [block("First.")], "r1"),
            claude_line(
                "3", "assistant", [{"type": "tool_use", "input": {"statement": "x"}}], "r1"
            ),
            claude_line("4", "assistant", [block("Second.")], "r1"),
            claude_line("5", "assistant", [block("Other.")], "r2"),
            claude_line("2", "assistant", [block("First.")], "r1"),
            {"type": "ai-title", "aiTitle": "Generated"},
        )
    )
    assert [(t.ref, t.text) for t in talk.turns] == [("2", "First.\n\nSecond."), ("5", "Other.")]
    assert talk.title == "Mine"


def test_lines_without_a_uuid_get_refs_that_other_sessions_do_not_share(read):
    refs = [
        read(lines(claude_line(None, "user", "Hi", sessionId=name)))[0][0].turns[0].ref
        for name in ("a", "a", "b")
    ]
    assert refs[0] == refs[1] != refs[2]


@pytest.mark.parametrize(
    ("records", "note"),
    [
        ([claude_line("1", "user", "Search", isSidechain=True)], "subagents"),
        ([codex_meta(source={"subagent": {}}), codex_message(1, "user", "Search")], "subagents"),
        ([claude_line("1", "user", "<command-name>/clear</command-name>")], "nobody has written"),
        ([codex_meta()], "nobody has written"),
    ],
)
def test_a_session_without_a_person_gives_a_note(read, records, note):
    talks, reading = read(lines(*records))
    assert talks == []
    assert note in reading.notes[0]


@pytest.mark.parametrize(
    ("record", "cause"), [("junk", "Line 2"), ({"type": "user", "message": 1}, "does not know")]
)
def test_a_session_whose_messages_cannot_be_read_is_refused(read, record, cause):
    with pytest.raises(InvalidInputError, match=cause):
        read(lines({"type": "mode", "sessionId": "s"}, record))


def test_codex_pairs_copies_and_keeps_real_repeats(read):
    script = [
        *((3, "user", "Go"), (1, "user", "Go\n"), (1, "user", "Go"), (3, "user", "Go")),
        *((2, "assistant", "A"), (2, "assistant", "B"), (3, "assistant", "A")),
        (3, "assistant", "B<oai-mem-citation>x</oai-mem-citation>"),
        *((2, "user", "Again"), (3, "assistant", "A"), (3, "user", "Again")),
    ]
    meta = codex_meta(session_id="parent")
    (talk,), _ = read(lines(meta, codex_meta(id="old"), *(codex_message(*each) for each in script)))
    assert said(talk) == [">Go", ">Go", "A", "B", ">Again", "A", ">Again"]
    assert len({turn.ref for turn in talk.turns}) == 7
    assert (talk.ref, talk.folder) == ("thread-1", "/home/ida/apiary")


def test_codex_leaves_out_what_was_injected(read):
    injected = (
        *("# AGENTS.md instructions", "<environment_context>x</environment_context>", "<skill>x"),
        *("<INSTRUCTIONS>", "<user_shell_command>", "<hook_prompt id=1>", "<new_kind>x</new_kind>"),
    )
    from_editor = "# Context from my IDE setup:\n## Open tabs:\n## My request for Codex:\nUse tabs."
    (talk,), _ = read(
        lines(
            codex_meta(),
            codex_message(3, "developer", "Rules"),
            *(codex_message(3, "user", text) for text in injected),
            codex_line("compacted", replacement_history=[codex_message(3, "user", "x")["payload"]]),
            codex_line("response_item", type="agent_message", content=[block("From an agent")]),
            codex_line("response_item", type="function_call_output", output="Out"),
            codex_message(3, "user", from_editor),
            codex_message(1, "user", from_editor),
            codex_message(3, "user", "<div>Why is this blank?</div>"),
        )
    )
    assert said(talk) == [">Use tabs.", "><div>Why is this blank?</div>"]


def test_an_early_rollout_without_wrapped_lines_is_read(read):
    meta = {"id": "early", "timestamp": "2025-05-01T09:00:00Z", "instructions": None}
    (talk,), _ = read(lines(meta, codex_message(3, "user", "Hi")["payload"]))
    assert (talk.format, talk.ref, said(talk)) == (SourceFormat.CODEX, "early", [">Hi"])


def test_a_thread_continued_in_another_file_does_not_reuse_refs(read):
    first = codex_message(1, "user", "One")
    later = codex_message(1, "user", "Two") | {"timestamp": "2026-03-05T09:00:00.000Z"}
    refs = {read(lines(codex_meta(), each))[0][0].turns[0].ref for each in (first, later)}
    assert len(refs) == 2
