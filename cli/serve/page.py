"""The one page that every seat is sent. It holds nothing of the fight."""

from typing import NamedTuple

from sandlog.cli.web.assets import SHARED_SCRIPTS, digest, joined

_LIBRARIES = ("vendor/preact.js", "vendor/hooks.js", "vendor/htm.js")
_STYLES = ("table.css", "controls.css", "dialogs.css")
# They make one program, in which each file may use what the others declare.
_SCRIPTS = (
    *("helpers.js", "notices.js"),
    *(
        "widgets.js",
        "api.js",
        "pending-writes.js",
        "stable-layout.js",
        "dialogs.js",
        "sending.js",
        "forms.js",
    ),
    *(
        "turn.js",
        "questions.js",
        "field-actions.js",
        "action-card.js",
        "roster.js",
        "log.js",
        "why.js",
    ),
    *("command-line.js", "verb-forms.js", "fights.js", "player-links.js", "amend.js"),
    *("odds.js", "simulate.js", "audit.js", "downloads.js", "app.js"),
)


class Page(NamedTuple):
    html: str
    policy: str


def table_page() -> Page:
    own, shared = "sandlog.cli.serve", "sandlog.cli.web"
    style = joined(shared, ["base.css"]) + joined(own, _STYLES)
    scripts = (
        joined(shared, ["browser-check.js"]),
        joined(own, _LIBRARIES),
        joined(shared, SHARED_SCRIPTS),
        f'(() => {{\n"use strict";\n{joined(own, _SCRIPTS)}}})();',
    )
    tags = "\n".join(f"<script>{script}</script>" for script in scripts)
    return Page(
        joined(own, ["table.html"]).format(style=style, scripts=tags),
        f"default-src 'none'; style-src {digest(style)}; "
        f"script-src {' '.join(map(digest, scripts))}; "
        "connect-src 'self'; img-src data:; base-uri 'none'; form-action 'none'; "
        "frame-ancestors 'none'",
    )
