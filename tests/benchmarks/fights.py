"""Long fights of seeded, random, legal play, in which the referee revives whoever falls."""

import random
from functools import cache

from sandlog import InputError, Refusal
from sandlog.commands.engine.script import run_line, run_script
from sandlog.commands.notation.lexer import tokens
from sandlog.commands.notation.source import SourceFile
from sandlog.commands.rules.game import find_game
from support import ROOT, play, players

LONGEST = 40_000
_KEPT = ROOT / "build" / "fights"
_REVIVAL = {
    "acme": "wounds=0 status=active",
    "dying-sun": "hp=20 status=active conditions=none",
    "sky-and-sea": "life=1 guard=4 awareness=4 span=0 status=active",
    "virtual-illusions": "damage=0 status=active",
}


def _lines(game, entries):
    rng = random.Random(7)
    opening = [f'fight "The long day" rules={game} dice=table seed=s']
    opening += players.player_of(game).setup(rng)
    yield from opening
    table = play("\n".join(opening))
    while len(table.engine.links) < entries:
        state = table.state()
        fallen = [who for who, card in state["combatants"].items() if card["status"] != "active"]
        revivals = [f'set {who} {_REVIVAL[game]} ruling="A second wind"' for who in fallen]
        moves = players.candidates(table, rng)
        usual = [line for line in moves if "ruling=" not in line and not line.startswith("join ")]
        for line in usual if state["waiting"] else [*revivals, *usual]:
            try:
                run_line(table.engine, tokens(line))
            except (Refusal, InputError):  # A long fight reaches the limit on gear.
                continue
            yield line
            break


@cache
def _longest(game):
    """Playing at random is slow, so the scripts are kept until the game has a new edition."""
    path = _KEPT / f"{game}-{find_game(game).edition}.fight"
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("\n".join(_lines(game, LONGEST + 1)))
    return path.read_text().splitlines()


def lines(game, entries):
    """Give a script with a line for each entry."""
    return _longest(game)[:entries] if entries > 1_001 else list(_lines(game, entries))[:entries]


def played(game, entries):
    return run_script(SourceFile("script", "\n".join(lines(game, entries)))).engine
