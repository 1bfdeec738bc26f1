import pytest

from tests.core.builders import write_two_boards
from tests.ledger.publishing.press import Press


@pytest.fixture
def press(root, tmp_path):
    write_two_boards(root)
    return Press(root, tmp_path / "site")
