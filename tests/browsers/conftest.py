"""The pages in Firefox and WebKitGTK: `make browsers`. Each has a laptop's window and a phone's."""

import pytest

from browsers.drivers import BROWSERS, LAPTOP, PHONE, missing
from support.server import Server


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    """Stop at once if a browser that was asked for is missing, since a skip would be a pass."""
    asked = {item.callspec.params["browser"] for item in items if "browser" in item.fixturenames}
    if lacking := [line for browser in sorted(asked) for line in missing(browser)]:
        raise pytest.UsageError("\n".join(["The browsers cannot be tested.", *lacking]))


@pytest.fixture(scope="session", params=BROWSERS)
def browser(request):
    return request.param


@pytest.fixture(scope="session")
def windows(browser, tmp_path_factory):
    start = BROWSERS[browser]
    with (
        start(tmp_path_factory.mktemp("laptop"), LAPTOP) as laptop,
        start(tmp_path_factory.mktemp("phone"), PHONE) as phone,
    ):
        yield {"laptop": laptop, "phone": phone}


@pytest.fixture
def laptop(windows):
    yield windows["laptop"]
    windows["laptop"].leave()


@pytest.fixture
def phone(windows):
    yield windows["phone"]
    windows["phone"].leave()


@pytest.fixture(params=["laptop", "phone"])
def window(request, windows):
    return request.getfixturevalue(request.param)


@pytest.fixture
def serve(sandlog):
    servers = []

    def start(script=None, **how):
        if script:
            sandlog.script(script)
        servers.append(Server(sandlog, **how))
        return servers[-1]

    yield start
    for server in servers:
        server.stop()
