import pytest

from app.agents.log import agent_log
from app.vocabulary import Tool
from tests.support.computer import home  # noqa: F401
from tests.support.service import DirectAgent


@pytest.fixture
def agent(vault):
    return DirectAgent(vault, "Coder")


@pytest.fixture
def reasons(vault):
    """What the agent's log says of its sessions, oldest first."""
    return lambda agent: [
        one.why for one in reversed(agent_log(vault, agent.id)) if one.tool is Tool.CAPTURE
    ]
