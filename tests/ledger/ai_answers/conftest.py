import pytest

from tests.support.assistants import Assistant, write_board


@pytest.fixture
def assistant(web, root):
    write_board(root)
    return Assistant(web)
