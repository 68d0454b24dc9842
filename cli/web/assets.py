"""Scripts and styles go inside a page, and its security policy names each by its hash."""

from base64 import b64encode
from collections.abc import Iterable
from hashlib import sha256
from importlib.resources import files

# In this order, each adds to the global `Parts` and uses only what is there already.
SHARED_SCRIPTS = (
    "dom.js",
    "text-layout.js",
    "token-labels.js",
    "tokens.js",
    "token-placement.js",
    "scale-plan.js",
    "zones.js",
    "token-links.js",
    "turn-track.js",
    "map.js",
    "field.js",
    "why.js",
)


def joined(package: str, names: Iterable[str]) -> str:
    static = files(package) / "static"
    return "\n".join((static / name).read_text("utf-8") for name in names)


def digest(source: str) -> str:
    return f"'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'"
