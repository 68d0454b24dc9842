"""A player's `why` in every game: it adds up, and tells no more than their log and state do."""

import random
import re

import msgspec
import pytest

from sandlog import SandlogError
from sandlog.commands.analysis.explain import explainer
from sandlog.commands.transfer.exporting import export_script
from support import play
from support.players import GAMES, random_fight

pytestmark = [pytest.mark.slow, pytest.mark.parametrize("game", GAMES)]

NUMBER = re.compile(r"(?<=[=, ])\d+(?=[, ]|$)")


def fight_of(game, rng, invents=False):
    """Give a script, a combatant, and the names of their foes."""
    table = random_fight(game, rng, steps=25, dice="table", invents=invents)
    sides = {who: card["side"] for who, card in table.state()["combatants"].items()}
    who = rng.choice(list(sides))
    foes = {other for other, side in sides.items() if side != sides[who]}
    return export_script(table.engine, with_secrets=True).splitlines(), who, foes


def nudged(lines, foes, rng):
    """Change one number on a foe's sheet or dice by 1."""
    theirs = (n for n, line in enumerate(lines) if foes.intersection(line.split()[1:2]))
    n, found = rng.choice([(n, found) for n in theirs for found in NUMBER.finditer(lines[n])])
    number = max(0, int(found[0]) + rng.choice((-1, 1)))
    line = f"{lines[n][: found.start()]}{number}{lines[n][found.end() :]}"
    return [*lines[:n], line, *lines[n + 1 :]]


def known(table, who):
    states = [table.engine.view(who, at=seq).state() for seq in table.engine.replay.history.line]
    return table.log(who), msgspec.to_builtins(states)


def explained(table, who):
    why = explainer(table.engine, who)
    return [why.entry(seq) for seq in table.engine.replay.history.line]


@pytest.mark.parametrize("invents", [False, True])
def test_fights_that_a_player_cannot_tell_apart_are_explained_alike(game, invents):
    rng, compared = random.Random(1), 0
    lines, who, foes = fight_of(game, rng, invents)
    real = play("\n".join(lines))
    facts, explanations = known(real, who), explained(real, who)
    for _ in range(12):
        try:
            other = play("\n".join(changed := nudged(lines, foes, rng)))
        except SandlogError:
            continue
        if changed != lines and known(other, who) == facts:
            compared += 1
            assert explained(other, who) == explanations, set(changed) ^ set(lines)
    assert compared


@pytest.mark.parametrize("invents", [False, True])
def test_each_sum_adds_up_or_says_what_is_hidden(game, invents):
    lines, who, _ = fight_of(game, random.Random(1), invents)
    steps = [step for each in explained(play("\n".join(lines)), who) for step in each.steps]
    sums = [each for step in steps for reason in step.reasons for each in reason.sums]
    assert sums
    for each in sums:
        if each.total is None:
            assert each.hidden
        else:
            assert each.total == pytest.approx(sum(term.amount for term in each.terms))
