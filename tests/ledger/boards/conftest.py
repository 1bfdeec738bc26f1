import pytest

from tests.ledger.boards.editing.desk import Desk


@pytest.fixture
def desk(root):
    return Desk(root)
