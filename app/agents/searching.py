"""An agent that was granted conversations looks up what was said."""

from app.agents.call import Call, Handled
from app.agents.protocol import NotAllowedError, Reply
from app.codec import to_plain
from app.conversations.searching import (
    MOST_MESSAGES,
    USUAL_MESSAGES,
    Found,
    excerpt,
    find_messages,
)
from app.recall import LONGEST_QUESTION
from store.days import local_day
from store.vocabulary import Answer

LONGEST_EXCERPT = 2_000
# Characters in one reply: with more messages, each is cut shorter.
_LONGEST_REPLY = 60_000


def search_conversations(call: Call) -> Handled:
    if not call.account.grant.conversations:
        raise NotAllowedError(
            "This agent has not been granted conversations. "
            "The owner can change that in Memlens, under Agents."
        )
    query = call.arguments.required("query", LONGEST_QUESTION)
    limit = call.arguments.number("limit", USUAL_MESSAGES, MOST_MESSAGES)
    reader = call.reach.readable(call.arguments.project())
    found = find_messages(call.tx, query, reader, limit, local_day(call.now))
    longest = min(LONGEST_EXCERPT, _LONGEST_REPLY // max(len(found), 1))
    reply = {"messages": [_told(one, longest) for one in found]}
    return Handled(reply, Answer.FOUND if found else Answer.NOT_FOUND, query)


def _told(found: Found, longest: int) -> Reply:
    message = found.message
    role = "user" if message.by_person else "assistant"
    return {
        "message_ref": message.ref,
        "speaker": message.speaker or role,
        "role": role,
        "text": excerpt(message.text, found.places, longest),
        "date": to_plain(message.said_at),
    }
