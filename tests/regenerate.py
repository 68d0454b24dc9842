"""Bring the generated files up to date: `make generated`.

A frozen log, and the state that it folds to, are written once and never again.
"""

import json

from sandlog.commands.notation.source import read_source
from sandlog.commands.transfer.importing import load
from sandlog.events import jsonl
from support import FIXTURES, ROOT, Table, play_fixture
from support.reference import PAGES, regenerated

EXPECTED = ROOT / "tests" / "expected"


def freeze(script):
    table = play_fixture(script.stem)
    script.with_suffix(".jsonl").write_bytes(b"".join(jsonl.write(table.engine.links)))
    state = json.dumps(table.state(), ensure_ascii=False)
    (EXPECTED / f"{script.stem}.json").write_text(f"{state}\n")


if __name__ == "__main__":
    for script in FIXTURES.glob("*.fight"):
        if not script.with_suffix(".jsonl").exists():
            freeze(script)
    demo = Table(load(read_source(str(FIXTURES / "blood-on-the-sand.jsonl"))).engine)
    (EXPECTED / "blood-on-the-sand.txt").write_text(demo.report())
    for page in PAGES:
        page.write_text(regenerated(page.read_text()))
