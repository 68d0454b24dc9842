"""Simulations of a fight in memory, and duels whose chances have a closed form."""

from fractions import Fraction as F
from typing import NamedTuple

import msgspec

from sandlog.commands.analysis.simulation.simulator import Simulator
from support.table import play


def simulator(fight, **options):
    return Simulator((play(fight) if isinstance(fight, str) else fight).engine, **options)


def simulated(fight, fights=100, **options):
    """Give the data of `simulate --json`."""
    made = simulator(fight, **options)
    *_, counts = made.play(fights, 1)
    return msgspec.to_builtins(made.result(counts))


def lines_of(fight, number=1, **options):
    """Give the simulated lines of one fight, without its dice and picks."""
    script, warnings = simulator(fight, **options).script(number)
    assert warnings == []
    lines = script.split("# From here")[1].splitlines()[1:]
    return [
        line for line in lines if line and line.split()[0] not in ("roll", "pick", "expect", "#")
    ]


class Duel(NamedTuple):
    script: str
    a_wins: F
    draws: F = F(0)


def _in_turn(p, q):
    """A strikes first, and each blow ends the fight with A's chance p or B's chance q."""
    return p / (1 - (1 - p) * (1 - q))


def _by_lot(p, q):
    """Either is as likely to strike first."""
    return (_in_turn(p, q) + 1 - _in_turn(q, p)) / 2


def _hit(need):
    """The chance that 1d6−1d6 reaches a number, when a maneuver gives +2, 0 or −2."""
    throws = [a - b + edge for a in range(6) for b in range(6) for edge in (2, 0, -2)]
    return F(sum(each >= need for each in throws), len(throws))


def _with_counters(p, q):
    """Each miss is answered, so the blows go A B B A or, if A fails initiative, B A A B."""
    first = p + (1 - p) * (1 - q) ** 2 * p
    last = (1 - q) * (p + (1 - p) * p)
    return (first + last) / 2 / (1 - ((1 - p) * (1 - q)) ** 2)


_8_UP, _10_UP = F(15, 36), F(6, 36)
DUELS = {
    "dying-sun": Duel(
        """
        fight "Duel" rules=dying-sun dice=table
        join A side=a npc hp=1 attack=+3
        join B side=b npc hp=1 attack=+1
        """,
        _in_turn(_8_UP, _10_UP) * (1 - _10_UP),
        _in_turn(_8_UP, _10_UP) * _10_UP,
    ),
    "virtual-illusions": Duel(
        """
        fight "Duel" rules=virtual-illusions dice=table
        house least-damage=1 probe=0 feint=0 smash=0
        join A side=a dodge=1 health=1
        join B side=b dodge=3 health=1
        initiative A,B
        """,
        _in_turn(_hit(3), _hit(1)),
    ),
    "sky-and-sea": Duel(
        """
        fight "Duel" rules=sky-and-sea dice=table
        house block-guard-cost=0
        join A side=a hero awareness=3 intellect=1 agility=1 guard=5 life=1
        join B side=b awareness=3 intellect=1 agility=1 guard=4 life=1
        """,
        _with_counters(F(2, 6), F(1, 6)),
    ),
    # Any success hits DV 0, and soak leaves one die of damage, which succeeds on 7 or more.
    "acme": Duel(
        """
        fight "Duel" rules=acme dice=table
        house latest-start=0
        join A side=a dexterity=1 dv=0 soak=50 health=-0
        join B side=b dexterity=4 dv=0 soak=50 health=-0
        hurt A 1
        hurt B 1
        range A B melee
        """,
        _by_lot((1 - F(6, 10)) * F(4, 10), (1 - F(6, 10) ** 4) * F(4, 10)),
    ),
}
