"""A fight in memory, driven by lines of the notation."""

import functools
from pathlib import Path

import msgspec
import pytest

from sandlog import Refusal
from sandlog.commands.engine.engine import no_other_fights
from sandlog.commands.engine.script import run_line, run_script
from sandlog.commands.notation.lexer import tokens
from sandlog.commands.notation.source import SourceFile
from sandlog.commands.services.reporting import write_up
from sandlog.projections.writeup.report import report

ROOT = Path(__file__).parents[2]
FIXTURES = ROOT / "fixtures"

_cited = set()


def cited_rules(value):
    """Yield every rule id in the plain form of some events."""
    if isinstance(value, dict):
        if isinstance(value.get("rule"), str):
            yield value["rule"]
        yield from value.get("waived", ())
        value = list(value.values())
    if isinstance(value, list | tuple):
        for each in value:
            yield from cited_rules(each)


def note_refusal(refusal):
    _cited.update(rule.partition(".")[2] for rule in refusal.rules)
    return refusal


class Table:
    changes_rules = False
    """Whether random play gives it `house` lines."""
    invents = False
    """Whether random play gives it effects, counters and lines for groups."""
    awkward = False
    """Whether random play gives it awkward names and words."""

    def __init__(self, engine):
        self.engine = engine
        self._noted = 0

    def play(self, script):
        """Play lines, with their `expect` and `reject` assertions."""
        self.warnings = run_script(SourceFile("script", script), self.engine).warnings
        self._note_rules(script)
        return self

    def do(self, line):
        """Play one line, and give what the table is told."""
        played = run_line(self.engine, tokens(line))
        self.warnings = played.warnings
        self._note_rules("")
        return " ".join(self.engine.view().line(played.entry).text)

    def refusal(self, line):
        with pytest.raises(Refusal) as caught:
            run_line(self.engine, tokens(line))
        return note_refusal(caught.value)

    def state(self, who=None):
        return msgspec.to_builtins(self.engine.view(who).state())

    def log(self, who=None, everything=False):
        return msgspec.to_builtins(list(self.engine.view(who).log(everything)))

    def events(self, tag):
        return [e for line in self.log() for e in line["events"] if e["type"].endswith(f".{tag}")]

    def report(self, format_="text", who=None, **shape):
        return report(write_up([self.engine], who), format_, **shape)

    def as_other(self, _wanted):
        """Stand in for every fight that a `from=` or an `after=` names."""
        return self.engine.as_other()

    def sentences(self, who=None):
        (written,) = write_up([self.engine], who)
        return [each for chapter in written.chapters for some in chapter.story for each in some]

    def narration(self, who=None):
        """Give the narration of every chapter, as one text."""
        chapters = self.report("markdown", who).split("### Narration\n")[1:]
        return " ".join(" ".join(chapter.split("\n## ")[0].split()) for chapter in chapters)

    def _note_rules(self, script):
        history = self.engine.replay.history
        new = range(self._noted + 1, len(history) + 1)
        events, self._noted = (
            msgspec.to_builtins([history[seq].events for seq in new]),
            len(history),
        )
        rejected = [
            line.split()[1] for line in script.splitlines() if line.split()[:1] == ["reject"]
        ]
        _cited.update(rule.rpartition(".")[2] for rule in (*cited_rules(events), *rejected))


def play(script, others=no_other_fights):
    """Play a script from its `fight` line."""
    ran = run_script(SourceFile("script", script), others=others)
    table = Table(ran.engine)
    table.warnings = ran.warnings
    table._note_rules(script)
    return table


def proves(*rules):
    """Mark the test of some rules, and fail it unless a refusal or an event cited each of them.

    The contract suite looks for this mark on every rule of every game.
    """

    def decorate(test):
        @functools.wraps(test)
        def checked(*args, **kwargs):
            _cited.clear()
            test(*args, **kwargs)
            assert set(rules) <= _cited, f"the test never met {set(rules) - _cited}"

        return checked

    return decorate


def play_fixture(name):
    return play((FIXTURES / f"{name}.fight").read_text())


def first_demo_log():
    """Give Blood on the Sand as format 1 froze it, before anyone in it was described."""
    lines = (FIXTURES / "blood-on-the-sand.jsonl").read_text().splitlines(keepends=True)
    return "".join(lines[:54])
