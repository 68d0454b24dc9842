"""What must hold of any input to each parser. Hypothesis and atheris both feed these."""

from contextlib import contextmanager
from functools import cache

from sandlog import SandlogError
from sandlog.commands.engine.engine import Engine
from sandlog.commands.engine.script import run_line
from sandlog.commands.notation.lexer import text_of, tokens
from sandlog.commands.notation.source import SourceFile, decoded, read_source
from sandlog.commands.transfer.importing import load
from sandlog.events import jsonl
from sandlog.events.chain import GENESIS, link
from sandlog.events.dice import Dice
from support import FIXTURES

_SAMPLE = 12


@contextmanager
def refusing_properly():
    try:
        yield
    except SandlogError as error:
        assert error.message and error.hint and error.exit_status in (1, 2)


@cache
def fights():
    """Give the shipped fights."""
    return [load(read_source(str(path))).engine for path in sorted(FIXTURES.glob("*.jsonl"))]


@cache
def played_lines():
    """Give every line that was played, with its fight and the number of entries before it."""
    return [(f, e.seq - 1, e.line) for f in fights() for e in f.replay.history.entries]


@cache
def short_exports():
    return [fight.links[:_SAMPLE] for fight in fights()]


def notation(place, text):
    """A line is refused, or prints as a line that parses to the same command. Say which."""
    fight, before, _ = played_lines()[place]
    command = None
    with refusing_properly():
        if line := tokens(text):
            command = fight.grammar.parse(line)
    if command is not None:
        printed = fight.grammar.line(command)
        assert fight.grammar.parse(tokens(printed)) == command, printed
        assert tokens(text_of(tokens(printed))) == tokens(printed)
    if command is not None or text.startswith(("expect", "reject")):
        engine = Engine(fight.game)
        for earlier in fight.links[:before]:
            engine.take(earlier)
        with refusing_properly():
            if before or text.startswith("fight "):
                run_line(engine, tokens(text))
                engine.view().state()
    return command is not None


def dice(text):
    """Dice are refused, or print as the same dice and roll what they can show. Say which."""
    parsed = None
    with refusing_properly():
        parsed = Dice.parse(text)
    if parsed:
        assert Dice.parse(parsed.text) == parsed
        faces = parsed.roll("seed", 1)
        assert parsed.can_show(faces) and parsed.sum(faces) in parsed.sums
    return parsed is not None


def export(data):
    """A file is refused, or gives a fight whose log can be shown and exported again. Say which."""
    engine = None
    with refusing_properly():
        engine = load(decoded("fuzz.jsonl", data)).engine
    if engine:
        again = b"".join(jsonl.write(engine.links)).decode()
        assert jsonl.read(SourceFile("again", again).lines()).links == list(engine.links)
        assert len(list(engine.view().log(True))) == len(engine.links)
    return engine is not None


def chained(bodies):
    """Give an export whose hashes hold, so that the fuzzer gets past them."""
    links, previous = [], GENESIS
    for body in bodies:
        links.append(link(previous, body))
        previous = links[-1].hash
    return b"".join(jsonl.write(links))
