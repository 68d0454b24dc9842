"""Inlining scripts and styles in a page, and hashing them for its content security policy."""

import posixpath
import re
from base64 import b64encode
from collections.abc import Iterable
from hashlib import sha256
from importlib.resources import files

# The only two forms that a module may use. Any other is left as it is, and is a syntax error.
_IMPORT = re.compile(r'^import (\{[\w\s,]*\}) from "(.+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export (\{[\w\s,]*\};\n)\Z", re.MULTILINE)


def joined(package: str, names: Iterable[str]) -> str:
    static = files(package) / "static"
    return "\n".join((static / name).read_text("utf-8") for name in names)


def linked(*paths: str) -> str:
    """Bundle the ES modules at `paths` under cli/, with their imports, into one script."""
    scopes: dict[str, str] = {}

    def link(path: str) -> str:
        path = posixpath.normpath(path)
        exports = f'modules["{path}"]'
        if path not in scopes:
            source = (files("sandlog.cli") / path).read_text("utf-8")
            body = _IMPORT.sub(lambda m: f"const {m[1]} = {link(f'{path}/../{m[2]}')};", source)
            body = _EXPORT.sub(r"return \1", body)
            scopes[path] = f"{exports} = (() => {{\n{body}}})();"
        return exports

    for path in paths:
        link(path)
    return "\n".join(['"use strict";', "const modules = {};", *scopes.values()])


def digest(source: str) -> str:
    return f"'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'"
