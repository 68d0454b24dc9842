import itertools

import pytest

from sandlog.cli.web.page import replay_page
from support.browser import browser, visit  # noqa: F401


@pytest.fixture
def replay(visit, tmp_path):  # noqa: F811
    """Open a table's replay page from a file, with no network."""
    numbers = itertools.count()

    def open_replay(table, fragment="", **options):
        path = tmp_path / f"replay-{next(numbers)}.html"
        path.write_bytes(replay_page(table.engine))
        return visit(path.as_uri() + fragment, offline=True, **options)

    return open_replay
