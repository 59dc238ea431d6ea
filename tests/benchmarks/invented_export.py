"""An invented ChatGPT export of any size, the same for each seed. No sentence is drawn twice."""

import json
import random
import string
import uuid
from itertools import accumulate

# The commonest first. Invented words follow them, each rarer than the last.
_ENGLISH = """the and to a of in you your for is that with can it or on this are as be by have
from not more will an at if i use like some about they their these which how help make also
but we has time so other such each one into when what new do its was all may most my here
work data well way need try good great there up out people first different should set them
would get than create add take keep start based including important provide consider using
find through while many over before after between any best sure day small experience example
specific process high local options plan system water free food help look change online team
project value check right support user file code function list number point part place home
order level simple common often better long based help energy design market business service
research social community language history music book story family friends children school
travel city country world life body health care sleep stress exercise diet skin heart pain
doctor treatment risk cost price budget money tax rate income account report meeting week
month year hour minutes morning evening weekend recipe oil salt sugar chicken garden plant
light color room space window server database query table error test version request model
method class object string memory network security access key token password public private
always never only just still very really usually already again because however although
choose avoid include improve reduce increase ensure allow offer follow learn read write run
build open close move send save share show explain compare review update remove replace feel
think know want said made found used known given working making looking running feeling
popular natural personal regular available effective useful easy hard clear strong low full
large early late recent similar various unique local main final possible difficult careful
he she his her our us who where why then now too much few both own same another every under
approach strategy feature benefit factor issue problem result reason question answer idea
goal step tip tool source content image video event activity practice quality balance focus"""
_ONSETS = "b c d f g h l m n p r s t v w br cl cr dr fl gr pl pr sh sp st th tr"
_VOWELS = "a e i o u ea ou ai"
_ENDINGS = ("", "", "n", "r", "t", "s", "ed", "ing", "ly", "tion", "ment", "er", "al", "ive")
_RARE_WORDS = 300_000
_ASKING = ("Can you explain", "How do I", "What is", "Write", "Please check", "Why does", "Give me")
_TELLING = (
    *("I prefer {}.", "We decided to use {}.", "Never use {}.", "I work at {}.", "No, {}!"),
    *("The deadline for {} is 3 May.", "From now on, always {}.", "I need to {} by Friday."),
)
_DELICATE = (
    *("My sister has asthma and {}.", "I have a migraine after {}.", "My boss is lazy about {}."),
    "The password is tr0ub4dor-{}",
)
_FIRST_DAY = 1_680_000_000


class Writer:
    """Counts what a reader should find in the conversations that it has made."""

    def __init__(self, seed=1):
        self._chance = chance = random.Random(seed)
        syllables = [onset + vowel for onset in _ONSETS.split() for vowel in _VOWELS.split()]
        self._words = list(dict.fromkeys(_ENGLISH.split())) + [
            "".join(chance.choices(syllables, k=chance.randint(2, 3))) + chance.choice(_ENDINGS)
            for _ in range(_RARE_WORDS)
        ]
        ranks = range(len(self._words))
        self._weights = list(accumulate((rank + 3) ** -1.15 for rank in ranks))
        self._clock = float(_FIRST_DAY)
        self.conversations = self.messages = self.text_bytes = 0

    def write(self, stream, size):
        written = 0
        while written < size:
            opening = b", " if written else b"["
            written += stream.write(opening + json.dumps(self._conversation()).encode())
        return written + stream.write(b"]")

    def _conversation(self):
        chance, started, id_ = self._chance, self._clock, self._id()
        root = self._id()
        nodes = {root: {"id": root, "message": None, "parent": None, "children": []}}
        hidden = {"is_visually_hidden_from_conversation": True}
        tip = self._add(nodes, root, "system", "", hidden)
        for _ in range(min(int(chance.lognormvariate(1.1, 1)) + 1, 200)):
            tip = self._add(nodes, tip, "user", self._shown(self._prompt()), self._of_prompt())
            if chance.random() < 0.12:
                call = json.dumps({"search_query": [{"q": self._some(3, 8)}]})
                tip = self._add(nodes, tip, "assistant", call, self._of_reply(), recipient="web")
                tip = self._add(nodes, tip, "tool", self._paragraph(), self._of_search())
            if chance.random() < 0.05:
                self._add(nodes, tip, "assistant", self._reply(), self._of_reply())
            tip = self._add(nodes, tip, "assistant", self._shown(self._reply()), self._of_reply())
        self.conversations += 1
        return {
            "title": self._some(2, 5).title(),
            "create_time": started,
            "update_time": self._clock,
            "mapping": nodes,
            "moderation_results": [],
            "current_node": tip,
            "plugin_ids": None,
            "conversation_id": id_,
            "id": id_,
            "conversation_template_id": None,
            "gizmo_id": None,
            "gizmo_type": None,
            "is_archived": False,
            "is_starred": None,
            "safe_urls": [],
            "blocked_urls": [],
            "default_model_slug": "gpt-4o",
            "conversation_origin": None,
            "voice": None,
            "is_do_not_remember": False,
            "memory_scope": "global_enabled",
        }

    def _add(self, nodes, parent, role, text, metadata, recipient="all"):
        id_ = self._id()
        self._clock += self._chance.uniform(2, 400)
        message = {
            "id": id_,
            "author": {"role": role, "name": "web" if role == "tool" else None, "metadata": {}},
            "create_time": round(self._clock, 6),
            "update_time": None,
            "content": {"content_type": "text", "parts": [text]},
            "status": "finished_successfully",
            "end_turn": role == "assistant" or None,
            "weight": 1.0,
            "metadata": metadata,
            "recipient": recipient,
            "channel": None,
        }
        nodes[id_] = {"id": id_, "message": message, "parent": parent, "children": []}
        nodes[parent]["children"].append(id_)
        return id_

    def _of_prompt(self):
        return {
            "serialization_metadata": {"custom_symbol_offsets": []},
            "request_id": self._id(),
            "message_source": None,
            "timestamp_": "absolute",
            "message_type": None,
            "selected_sources": [],
            "turn_exchange_id": self._id(),
        }

    def _of_reply(self):
        return self._of_prompt() | {
            "finish_details": {"type": "stop", "stop_tokens": [200002]},
            "is_complete": True,
            "citations": [],
            "content_references": [],
            "model_slug": "gpt-4o",
            "default_model_slug": "gpt-4o",
            "parent_id": self._id(),
        }

    def _of_search(self):
        entries = [
            {"type": "search_result", "url": self._link(), "title": self._some(4, 9)}
            | {"snippet": self._sentence(), "pub_date": self._clock}
            for _ in range(self._chance.randint(3, 12))
        ]
        return self._of_reply() | {"search_result_groups": [{"entries": entries}]}

    def _shown(self, text):
        self.messages += 1
        self.text_bytes += len(text.encode())
        return text

    def _prompt(self):
        chance = self._chance
        parts = [self._sentence() for _ in range(chance.choice((0, 0, 0, 1, 1, 2)))]
        if chance.random() < 0.15:
            parts.append(chance.choice(_TELLING).format(self._some(2, 6)))
        if chance.random() < 0.02:
            parts.append(chance.choice(_DELICATE).format(self._some(1, 3)))
        parts.append(f"{chance.choice(_ASKING)} {self._some(3, 14)}?")
        if chance.random() < 0.1:
            parts.append("\n\n" + chance.choice((self._code, self._paragraph))())
        return " ".join(parts)

    def _reply(self):
        kinds = (self._paragraph, self._list, self._heading, self._code)
        blocks = self._chance.choices(kinds, (5, 3, 2, 1), k=self._chance.randint(1, 10))
        return "\n\n".join([self._sentence(), *(block() for block in blocks)])

    def _paragraph(self):
        return " ".join(self._sentence() for _ in range(self._chance.randint(1, 4)))

    def _heading(self):
        return f"### {self._chance.choice(('', '', '', '✅ '))}{self._some(2, 5).title()}"

    def _list(self):
        bullet = self._chance.choice(("{}.", "-"))
        return "\n".join(
            f"{bullet.format(number)} **{self._some(1, 3).title()}**: {self._sentence()}"
            for number in range(1, self._chance.randint(3, 7))
        )

    def _code(self):
        lines = (
            f"    {self._some(1, 3, '_')} = {self._some(1, 2, '.')}({self._some(1, 3, ', ')})"
            for _ in range(self._chance.randint(3, 16))
        )
        return "\n".join(["```python", f"def {self._some(2, 3, '_')}():", *lines, "```"])

    def _sentence(self):
        chance = self._chance
        text, luck = self._some(4, 14), chance.random()
        if luck < 0.4:
            text += chance.choice((", ", ", ", ", ", " — ", ", it’s ")) + self._some(3, 10)
        elif luck < 0.5:
            text += f" {chance.randint(2, 2030)} {self._some(1, 2).title()}"
        elif luck < 0.51:
            text += f" ({self._link()})"
        return f"{text[0].upper()}{text[1:]}."

    def _link(self):
        page = "".join(self._chance.choices(string.ascii_lowercase + string.digits, k=8))
        return f"https://example.org/{self._some(2, 5, '-')}/{page}"

    def _some(self, fewest, most, between=" "):
        count = self._chance.randint(fewest, most)
        return between.join(self._chance.choices(self._words, cum_weights=self._weights, k=count))

    def _id(self):
        return str(uuid.UUID(int=self._chance.getrandbits(128), version=4))
