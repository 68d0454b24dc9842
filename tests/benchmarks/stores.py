"""Replay and durable commands, in one process, beside the peers and the limit.

Every timed round also checks that its contender ends with the fight that sandlog played.
"""

import gc
from contextlib import closing
from functools import partial
from itertools import count

from benchmarks import fights
from benchmarks.contenders import FULL, Limit, Sandlog
from benchmarks.harness import heading, interleaved, milliseconds, ratio, row, timed
from benchmarks.peers import TunedPeer, UsualPeer
from sandlog.commands.rules.game import find_game

CONTENDERS = {"sandlog": Sandlog, "tuned": TunedPeer, "usual": UsualPeer, "limit": Limit}
_COLUMNS = "Game", "sandlog", "of the tuned peer", "of the usual peer", "of the limit"
_numbers = count()


def replay(folder, plan):
    heading(f"Open and replay {plan.long:,} entries", *_COLUMNS)
    for game in plan.games:
        engine = fights.played(game, plan.long)
        paths = {}
        for name, kind in CONTENDERS.items():
            with closing(_loaded(kind, path := _fresh(folder), engine)):
                paths[name] = path
        wanted = engine.replay.fight
        del engine
        cases = {name: partial(_replay, CONTENDERS[name], paths[name], wanted) for name in paths}
        _report(game, interleaved(cases, plan.rounds))


def commands(folder, plan):
    start, end = plan.short, plan.short + plan.commands
    heading(f"One durable command, the mean of {plan.commands:,}", *_COLUMNS)
    for game in plan.games:
        before, after = fights.played(game, start), fights.played(game, end)
        steps = list(zip(fights.lines(game, end), after.replay.history.entries, strict=True))
        gc.freeze()
        cases = {
            name: partial(_commands, kind, folder, before, steps[start:], after.replay.fight.game)
            for name, kind in CONTENDERS.items()
        }
        _report(game, interleaved(cases, plan.rounds * 2))


def _replay(kind, path, wanted):
    def whole():
        with closing(kind(path, find_game(wanted.rules))) as store:
            return store.replay()

    seconds, fight = timed(whole)
    assert fight == wanted
    return seconds


def _commands(kind, folder, before, steps, wanted):
    with closing(_loaded(kind, _fresh(folder), before)) as store:
        seconds, _ = timed(lambda: [store.command(*step) for step in steps])
        assert store.replay().game == wanted
    return seconds / len(steps)


def _loaded(kind, path, engine):
    store = kind(path, engine.game)
    store.load(engine)
    assert (store.pragma("journal_mode"), store.pragma("synchronous")) == ("wal", FULL)
    return store


def _fresh(folder):
    return folder / f"{next(_numbers)}.db"


def _report(game, times):
    others = (ratio(times, "sandlog", other) for other in ("tuned", "usual", "limit"))
    row(game, milliseconds(times["sandlog"]), *others)
