"""The replay page: a write-up, its frames, and the scripts and styles, in one file."""

import io
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined, Template

from sandlog.commands.analysis.explain import explainer
from sandlog.commands.analysis.simulation.win_chances import WinChances
from sandlog.commands.engine.engine import Engine
from sandlog.commands.services.stats import damage_in
from sandlog.projections.state.fight import REFEREE, Viewer
from sandlog.projections.text.english import listed, percent
from sandlog.projections.views.links import Links, parted
from sandlog.projections.views.view import View
from sandlog.projections.views.visibility import Visibility
from sandlog.projections.writeup.compose import compose
from .assets import digest, joined, linked
from .frames import AmendmentMarks, packed_frames

_PACKAGE = "sandlog.cli.web"
_STYLES = ("base.css", "replay.css")


def replay_page(
    engine: Engine,
    *,
    viewer: Viewer = REFEREE,
    caution: str = "",
    lasting: bool = True,
    outlook: WinChances | None = None,
) -> bytes:
    """Render the page, as UTF-8. `lasting` is false for a script, which has no fingerprint.

    It is meant for posting, so it holds no open pick, and a player's has no odds or chances.
    """
    replay, outlook = engine.replay, outlook if viewer == REFEREE else None
    visibility = Visibility(replay, viewer, posted=True)
    view = View(replay, replay.fight, replay.ledger.revealed, viewer, visibility)
    fingerprint = engine.links[view.last - 1].hash if lasting else None
    damage, links = damage_in(engine.game), Links(view, explainer(engine, view))
    written = compose(
        replay, fingerprint, viewer, caution, posted=True, damage=damage, link=links.add
    )
    marks = AmendmentMarks(view)
    undone = (e.seq for e in replay.history.entries if not e.aside and marks.is_undone(e.seq))
    style, script = joined(_PACKAGE, _STYLES), linked("web/static/replay.js")
    browser_check = joined(_PACKAGE, ["browser-check.js"])
    pieces = _template().generate(
        written=written,
        seen_by=_seen_by(view),
        parted=parted,
        percent=percent,
        ruled={ruling.seq for ruling in written.rulings},
        undone=sum(not visibility.hides(seq) for seq in undone),
        amended=not all(map(visibility.hides, marks.amendments.all)),
        data=packed_frames(engine, links, written.start, marks, outlook),
        outlook=outlook,
        style=style,
        script=script,
        browser_check=browser_check,
        policy=f"default-src 'none'; style-src {digest(style)}; "
        f"script-src {digest(browser_check)} {digest(script)}",
    )
    page = io.BytesIO()
    page.writelines(map(str.encode, pieces))
    return page.getvalue()


@cache
def _template() -> Template:
    return Environment(
        loader=PackageLoader(_PACKAGE),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    ).get_template("replay.html")


def _seen_by(view: View) -> str:
    if view.viewer.eyes is None:
        return ""
    fight = view.replay.fight
    return listed(fight.name(w) for w in view.viewer.eyes if w in fight.roster) or "a spectator"
