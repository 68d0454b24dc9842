"""The audit's verdict over random fights of every game, honest and forged."""

import random

import msgspec
import pytest

from sandlog import SandlogError
from sandlog.commands.audit.audit import audit
from sandlog.commands.notation.source import SourceFile
from sandlog.commands.transfer.importing import load
from sandlog.events import jsonl
from support.forgery import entries_of, forged, rehashed
from support.inside import Inside
from support.mishandling import eventful_fight
from support.players import GAMES

pytestmark = [pytest.mark.slow, pytest.mark.parametrize("game", GAMES)]

COMMANDS = (
    ["audit"],
    ["state"],
    ["log", "--all"],
    ["report"],
    ["report", "--format", "html"],
    ["export", "--format", "fight"],
    ["branches"],
    ["why", "{seq}"],
    ["amend", "{seq}", "--drop", "--skip"],
    ["do", "next"],
    ["undo"],
)


def sound_fight(game, rng, invents=True):
    while True:
        engine = eventful_fight(game, rng, steps=16, imports=False, invents=invents).engine
        if audit(engine).verdict == "sound":
            return engine, entries_of(b"".join(jsonl.write(engine.links)).decode())


def substance(engine):
    """Leave out what sandlog could as well have written otherwise, with all else the same.

    That is the time, a seat's name, the wording of a line, and a secret that is never opened.
    """
    entries, opened = msgspec.to_builtins(list(engine.replay.history.entries)), engine.replay.ledger
    rolled = any(seed.rolls for seed in opened.seeds.values())
    for entry in entries:
        del entry["at"], entry["by"], entry["line"]
        for event in entry["events"]:
            if event.get("commitment") not in opened.revealed:
                event.pop("commitment", None)
            if not rolled:
                event.pop("chain", None)
    return entries


@pytest.mark.parametrize("seed", range(4))
def test_an_honest_fight_is_never_unsound(game, seed):
    page = audit(eventful_fight(game, random.Random(seed), steps=40, invents=seed % 2).engine)
    assert [each for each in page.concerns if each.kind in ("forged", "broken-off")] == []


@pytest.mark.parametrize("invents", [False, True])
def test_a_log_that_is_changed_and_hashed_again_is_not_sound(game, invents):
    rng, caught = random.Random(game), 0
    honest, entries = sound_fight(game, rng, invents)
    for _ in range(60):
        try:
            engine = load(SourceFile("forged", rehashed(forged(entries, rng)[0]))).engine
        except SandlogError:
            continue
        if audit(engine).verdict == "sound":
            assert substance(engine) == substance(honest)
        else:
            caught += 1
    assert caught > 5, "most should get past the import, for the audit to find"


def test_no_command_fails_unforeseen_on_a_forged_log(game, tmp_path):
    rng, sandlog, stored = random.Random(game), Inside(tmp_path), 0
    _, entries = sound_fight(game, rng)
    while stored < 2:
        changed, seq = forged(entries, rng)
        if "unsound" in sandlog.run("import", "-", stdin=rehashed(changed)).stderr:
            stored += 1
            for command in COMMANDS:
                done = sandlog.run(*(word.format(seq=seq) for word in command))
                assert "unforeseen" not in done.stderr
