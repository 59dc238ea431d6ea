import os
import random
import sys
from itertools import pairwise

import anyio
import pytest

from ui.mcp.pipes import Output, lines_from


@pytest.mark.skipif(sys.platform == "win32", reason="Windows uses the SDK's streams.")
def test_lines_arrive_whole_however_they_are_cut_and_a_full_pipe_blocks_nothing():
    chance = random.Random(1)
    lines = ["".join(chance.choices("aø語🙂 ", k=size)) for size in (0, 1, 200_000, 4096, 0, 7)]
    text, heard = "\n".join(lines), []
    reading, writing = os.pipe()

    async def write():
        cuts = [0, *sorted(chance.sample(range(len(text)), 3)), len(text)]
        for start, end in pairwise(cuts):
            await Output(writing).write(text[start:end])
        assert os.get_blocking(writing)
        os.close(writing)

    async def talk():
        async with anyio.create_task_group() as tasks:
            tasks.start_soon(write)
            heard.extend([line async for line in lines_from(reading)])

    anyio.run(talk)
    os.close(reading)

    assert heard == lines
