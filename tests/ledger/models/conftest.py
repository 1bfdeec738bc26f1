import pytest

from ledger.models.runs import Asker


@pytest.fixture
def asker(workspace):
    from ledger.models.client import ModelClient  # not while tests are collected: it takes seconds

    def make(model, address, **settings):
        return Asker(workspace.database, ModelClient(model, address), workspace.settings.changed(**settings))

    return make
