import itertools

import pytest

from sandlog.cli.web.assets import joined, linked
from sandlog.cli.web.page import replay_page
from support.browser import browser, visit  # noqa: F401


@pytest.fixture
def replay(visit, tmp_path):  # noqa: F811
    """Open a table's replay page from a file, with no network."""
    numbers = itertools.count()

    def open_replay(table, fragment="", outlook=None, **options):
        path = tmp_path / f"replay-{next(numbers)}.html"
        path.write_bytes(replay_page(table.engine, outlook=outlook))
        return visit(path.as_uri() + fragment, offline=True, **options)

    return open_replay


@pytest.fixture
def blank(visit, tmp_path):  # noqa: F811
    """Open a page with only the field's modules, and an empty `#field` as wide as the window."""
    style = joined("sandlog.cli.web", ["base.css"])
    script = linked("web/static/field.js")
    path = tmp_path / "blank.html"
    path.write_text(
        f'<!doctype html><meta charset="utf-8"><style>{style}</style>'
        f'<div id="field"></div><script>{script}</script>',
        "utf-8",
    )
    return lambda width=600: visit(path.as_uri(), viewport={"width": width, "height": 900})
