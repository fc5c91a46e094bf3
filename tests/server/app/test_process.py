import resource

from samedeal_server.app import process


def test_the_limit_on_files_is_raised_where_an_unlimited_one_is_refused(monkeypatch):
    granted = []

    def set_as_macos_does(_, limits):
        if not 0 < limits[0] <= 24_576:
            raise ValueError("current limit exceeds maximum limit")
        granted.append(limits[0])

    monkeypatch.setattr(resource, "getrlimit", lambda _: (256, resource.RLIM_INFINITY))
    monkeypatch.setattr(resource, "setrlimit", set_as_macos_does)
    process.allow_many_files()
    assert granted[-1] > 16_000
