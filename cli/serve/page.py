"""The one page that every seat is sent. It holds nothing of the fight."""

from typing import NamedTuple

from sandlog.cli.web.assets import digest, joined, linked

_LIBRARIES = ("vendor/preact.js", "vendor/hooks.js", "vendor/htm.js")
_STYLES = ("table.css", "controls.css", "dialogs.css")


class Page(NamedTuple):
    html: str
    policy: str


def table_page() -> Page:
    own, shared = "sandlog.cli.serve", "sandlog.cli.web"
    style = joined(shared, ["base.css"]) + joined(own, _STYLES)
    scripts = (
        joined(shared, ["browser-check.js"]),
        joined(own, _LIBRARIES),
        linked("serve/static/app.js"),
    )
    tags = "\n".join(f"<script>{script}</script>" for script in scripts)
    return Page(
        joined(own, ["table.html"]).format(style=style, scripts=tags),
        f"default-src 'none'; style-src {digest(style)}; "
        f"script-src {' '.join(map(digest, scripts))}; "
        "connect-src 'self'; img-src data:; base-uri 'none'; form-action 'none'; "
        "frame-ancestors 'none'",
    )
