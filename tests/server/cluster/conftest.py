import pytest


@pytest.fixture
def node_count():
    """In this folder, `server` and `still_server` are always a cluster."""
    return 2
