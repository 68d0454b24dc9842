"""The replay page: a write-up, its frames, and the scripts and styles, in one file."""

import io

from jinja2 import Environment, PackageLoader, StrictUndefined

from sandlog.cli.web.amended import Amending
from sandlog.cli.web.assets import SHARED_SCRIPTS, digest, joined
from sandlog.cli.web.frames import reel
from sandlog.commands.analysis.simulation.outlook import Outlook
from sandlog.commands.engine.engine import Engine
from sandlog.projections.moment import REFEREE, Viewer
from sandlog.projections.text.figures import spans_of
from sandlog.projections.text.writeup import compose

_PACKAGE = "sandlog.cli.web"
_STYLES = ("base.css", "replay.css")
_SCRIPTS = (*SHARED_SCRIPTS, "chart.js", "story.js", "tracing.js", "dialog.js", "replay.js")


def replay_page(
    engine: Engine,
    *,
    viewer: Viewer = REFEREE,
    caution: str = "",
    lasting: bool = True,
    outlook: Outlook | None = None,
) -> bytes:
    """The page says that it is UTF-8, whatever the terminal's encoding."""
    written = compose(engine.replay, engine.fingerprint if lasting else None, viewer, caution)
    history, amending = engine.replay.history, Amending(engine.replay)
    style, script = joined(_PACKAGE, _STYLES), joined(_PACKAGE, _SCRIPTS)
    oldest = joined(_PACKAGE, ["oldest.js"])
    templates = Environment(
        loader=PackageLoader(_PACKAGE),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    pieces = templates.get_template("replay.html").generate(
        written=written,
        spans_of=spans_of,
        ruled={ruling.seq for ruling in written.rulings},
        undone=sum(not e.aside and amending.is_undone(e.seq) for e in history.entries),
        amended=bool(amending.revisions.all),
        data=reel(engine, written.start, amending, outlook),
        outlook=outlook,
        style=style,
        script=script,
        oldest=oldest,
        policy=f"default-src 'none'; style-src {digest(style)}; "
        f"script-src {digest(oldest)} {digest(script)}",
    )
    page = io.BytesIO()
    page.writelines(map(str.encode, pieces))
    return page.getvalue()
