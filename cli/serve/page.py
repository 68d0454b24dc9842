"""The one page that every seat is sent. It holds nothing of the fight."""

from typing import NamedTuple

from sandlog.cli.web.assets import digest, joined


class Page(NamedTuple):
    html: str
    policy: str


def table_page() -> Page:
    def own(*names: str) -> str:
        return joined("sandlog.cli.serve", names)

    style = joined("sandlog.cli.web", ["base.css"]) + own("table.css")
    script = joined("sandlog.cli.web", ["parts.js"]) + own(
        "wire.js", "forms.js", "referee.js", "table.js"
    )
    return Page(
        own("table.html").format(style=style, script=script),
        f"default-src 'none'; style-src {digest(style)}; script-src {digest(script)}; "
        "connect-src 'self'; img-src data:; base-uri 'none'; form-action 'none'; "
        "frame-ancestors 'none'",
    )
