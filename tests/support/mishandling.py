"""Random fights with all that an honest referee does to a log: notes, undo, amendments, imports."""

from contextlib import suppress

from sandlog import SandlogError
from sandlog.commands.engine.script import run_line
from sandlog.commands.notation.lexer import tokens
from sandlog.commands.transfer.importing import import_fight
from sandlog.events.jsonl import Export
from support import inventions
from support.amending import amend
from support.players import answer, candidates, own_samples, player_of, step
from support.table import Table, play

_SETUP = "fight", "join", "equip"


def eventful_fight(game, rng, steps=30, imports=True, invents=False):
    opening = f'fight "Random play" rules={game} dice={rng.choice(["table", "engine"])}'
    table = play("\n".join([opening, *player_of(game).setup(rng)]))
    table.changes_rules = rng.random() < 0.3
    if invents:
        inventions.prepare(table, own_samples(game), rng)
    deeds = [_aside, _aside, _amend, *([_import] if imports else [])]
    for _ in range(steps):
        if rng.random() < 0.25 or table.engine.replay.fight.ended:
            table = rng.choice(deeds)(table, rng) or table
        else:
            step(table, rng)
    return table


def _copy(table, secrets=True):
    engine = table.engine
    copy = Table(import_fight(Export(list(engine.links), engine.unrevealed() if secrets else [])))
    copy.invents = table.invents
    return copy


def _import(table, rng):
    copy = _copy(table, secrets=rng.random() < 0.5)
    if rng.random() < 0.5 and not copy.engine.replay.fight.ended:
        step(copy, rng)
        copy.engine.secrets = table.engine.secrets  # It comes back to the referee's file.
    return copy


def _aside(table, rng):
    engine = table.engine
    seq = rng.randint(max(1, len(engine.links) - 6), len(engine.links))
    lines = ['note "So"', f'note "Hm" sealed on={seq}', f"unseal {seq}", f"retract {seq}", "redo"]
    history = engine.replay.history
    if not any(history[each].verb in _SETUP for each in history.line[-2:]):
        lines += ["undo", "undo", "undo 2", "end"]
    with suppress(SandlogError):
        run_line(engine, tokens(rng.choice(lines)))


def _amend(table, rng):
    """It is tried on a copy, as a refused amendment leaves its engine of no further use."""
    copy, history = _copy(table), table.engine.replay.history
    entry = history[rng.choice([1, *history.line[-8:]])]
    if entry.verb in _SETUP[1:]:
        return None
    line, options = entry.line, {"skip": rng.random() < 0.7}
    if entry.verb == "fight":
        line = (
            f'fight "Another" rules={table.engine.game.name} dice={rng.choice(["table", "engine"])}'
        )
    elif (luck := rng.random()) < 0.25:
        line, options["drop"] = None, True
    elif luck < 0.8:
        then = _copy(table)
        then.do(f"switch {entry.parent}")
        if not then.state()["combatants"]:
            return None
        line, options["insert"] = rng.choice(candidates(then, rng)), luck < 0.5
    try:
        result = amend(copy.engine, str(entry.seq), line, **options)
        if (new := result.waits_for) and rng.random() < 0.8:
            owed = next(each for each in copy.state()["waiting"] if each["text"] == new.text)
            copy, given = _copy(table), rng.choice(["roll", answer(owed, rng)])
            amend(copy.engine, str(entry.seq), line, **options, answers=[given])
    except SandlogError:
        return None
    return copy
