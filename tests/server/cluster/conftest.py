import pytest


@pytest.fixture
def nodes():
    """In this folder, `server` and `still_server` are always a cluster."""
    return 2
