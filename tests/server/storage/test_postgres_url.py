import os
import ssl
from pathlib import Path

import pytest

from samedeal_server.storage.engines.database import StoreError
from samedeal_server.storage.engines.opening import open_database
from samedeal_server.storage.engines.postgres_url import read_url

SITE = "postgresql://me:secret@127.0.0.1/site"


@pytest.fixture(autouse=True)
def roots(tmp_path, monkeypatch):
    """The system's root certificates, on a machine with no settings for PostgreSQL."""
    for name in [name for name in os.environ if name.startswith("PG")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("HOME", str(tmp_path))
    (file := tmp_path / "roots.pem").touch()
    paths = ssl.get_default_verify_paths()._replace(cafile=str(file))
    monkeypatch.setattr(ssl, "get_default_verify_paths", lambda: paths)
    return file


def test_tuning_is_dropped_and_the_rest_is_passed_on_as_written():
    kept = "sslmode=require&options=-c%20search_path%3Dcards"
    url = f"{SITE}?keepalives=1&{kept}&connect_timeout=3&gssencmode=disable&"
    assert read_url(url) == (f"{SITE}?{kept}", 3)
    assert read_url(f"{SITE}?ssl=true").dsn == f"{SITE}?sslmode=require"


@pytest.mark.parametrize("query", ["sslmode=require&channel_binding=require", "sslrootcert=system"])
def test_a_demand_for_the_true_server_is_met_by_checking_its_certificate(query, roots):
    options = read_url(f"{SITE}?{query}").dsn.partition("?")[2].split("&")
    assert set(options) == {"sslmode=verify-full", f"sslrootcert={roots}"}


def test_a_demand_that_cannot_be_met_is_refused_by_name(monkeypatch):
    for query in (
        *("gssencmode=require", "require_auth=scram-sha-256", "channel_binding=yes"),
        *("sslmode=no-verify", "sslmode=verify-full", "connect_timeout=soon", "ssl=require"),
        "sslrootcert=/no/such/file&sslmode=require",
    ):
        with pytest.raises(StoreError, match=query.partition("=")[0]):
            read_url(f"{SITE}?{query}")
    monkeypatch.setenv("PGGSSENCMODE", "require")
    with pytest.raises(StoreError, match="gssencmode"):
        read_url(SITE)


@pytest.mark.slow
async def test_a_hosts_url_works_with_a_home_that_may_not_be_read(
    postgresql, monkeypatch, tmp_path
):
    url, stat = await postgresql.new_database(), Path.stat

    def guarded(path, **options):  # The tests may run as root, whom no folder keeps out.
        if path.is_relative_to(tmp_path / ".postgresql"):
            raise PermissionError(13, "Permission denied")
        return stat(path, **options)

    monkeypatch.setattr(Path, "stat", guarded)
    query = "connect_timeout=10&channel_binding=prefer&keepalives=1&keepalives_idle=30"
    db = await open_database(f"{url}?{query}", serving=True)
    try:
        assert len(await db.read("SELECT 1")) == 1
    finally:
        await db.close()
