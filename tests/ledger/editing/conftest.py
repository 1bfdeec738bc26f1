import pytest

from tests.ledger.editing.desk import Desk


@pytest.fixture
def desk(root):
    return Desk(root)
