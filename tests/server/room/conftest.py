import pytest

from tests.support.rooms import LocalRoom


@pytest.fixture
def room():
    return LocalRoom()
