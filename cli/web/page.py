"""The replay page: a write-up, its frames, and the scripts and styles, in one file."""

from base64 import b64encode
from hashlib import sha256
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined

from sandlog.cli.web.frames import reel
from sandlog.cli.web.packing import packed
from sandlog.commands.engine import Engine
from sandlog.projections.writeup import compose

_STYLES = ("base.css", "replay.css")
_SCRIPTS = ("parts.js", "chart.js", "story.js", "tracing.js", "replay.js")


def replay_page(engine: Engine, *, lasting: bool = True) -> str:
    written = compose(engine.replay, engine.fingerprint if lasting else None)
    shown = reel(engine, written.start)
    style, script = _joined(_STYLES), _joined(_SCRIPTS)
    templates = Environment(
        loader=PackageLoader("sandlog.cli.web"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    return templates.get_template("replay.html").render(
        written=written,
        ruled={ruling.seq for ruling in written.rulings},
        undone=sum(frame.undone and not frame.aside for frame in shown.frames),
        data=packed(shown),
        style=style,
        script=script,
        policy=f"default-src 'none'; style-src {_digest(style)}; script-src {_digest(script)}",
    )


def _joined(names: tuple[str, ...]) -> str:
    static = files("sandlog.cli.web") / "static"
    return "\n".join((static / name).read_text("utf-8") for name in names)


def _digest(source: str) -> str:
    return f"'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'"
