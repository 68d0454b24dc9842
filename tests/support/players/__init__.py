"""Random play. Each game has a module here, named as in the product, with two functions.

`setup(rng)` gives the lines after the `fight` line that bring everyone in. `moves(state, rng)` is
given the data of `state --json`, and gives lines that might be played now. Some may be illegal,
but whenever nothing is owed at least one must be legal, or the fight counts as stuck.
`SAMPLES` gives values to try for each setting that is neither a range nor one of some words.
"""

from contextlib import suppress
from importlib import import_module

from sandlog import Refusal
from sandlog.commands.engine.script import run_line
from sandlog.commands.notation.lexer import tokens
from sandlog.commands.rules.game import game_names
from sandlog.events.dice import Dice
from support import awkward as awkwardness
from support import inventions
from support.house import random_house_line
from support.table import play

GAMES = game_names()


def player_of(game):
    return import_module(f"{__name__}.{game.replace('-', '_')}")


def own_samples(game):
    return getattr(player_of(game), "SAMPLES", {})


def house_line(table, rng):
    game = table.engine.game
    return random_house_line(game.rules, own_samples(game.name), rng)


def open_fight(game, rng, dice=None, house=False, awkward=False, invents=False):
    """With `house`, it opens under random house rules, and they change now and then.

    With `awkward`, its combatants are of numbered kinds, with names that are hard to inflect.
    With `invents`, it has effects, counters, lines for groups, and someone unseen.
    """
    dice = dice or rng.choice(["table", "engine"])
    opening = f'fight "Random play" rules={game} dice={dice} seed=s{rng.randrange(10**6)}'
    lines = player_of(game).setup(rng)
    table = play("\n".join([opening, *(awkwardness.setup(lines, rng) if awkward else lines)]))
    table.changes_rules, table.awkward = house, awkward
    if invents:
        inventions.prepare(table, own_samples(game), rng)
    for _ in range(2 if house else 0):
        with suppress(Refusal):
            run_line(table.engine, tokens(house_line(table, rng)))
    return table


def answer(owed, rng):
    who = owed["who"]
    if owed["asked"] in ("choice", "pick"):
        return (
            f"{'pick' if owed['asked'] == 'pick' else 'choose'} {who} {rng.choice(owed['options'])}"
        )
    luck = rng.random()

    def thrown(group):
        # All lowest and all top faces are where the rare rules live.
        if luck < 0.08 or luck > 0.8:
            yield from [group.faces[0 if luck < 0.08 else -1]] * group.count
        while True:
            yield rng.choice(group.faces)

    faces = [face for each in Dice.parse(owed["asked"]).groups for face in each.draw(thrown(each))]
    return f"roll {who}" if rng.random() < 0.1 else f"roll {who} {','.join(map(str, faces))}"


def mishap(who, rng):
    line = rng.choice([f"hurt {who} {rng.randint(1, 6)}", f"heal {who} {rng.randint(1, 9)}"])
    return rng.choice([line, f'{line} "By chance"', f'throw {who} 1d20 "For luck"'])


def candidates(table, rng):
    """Give lines to try in turn: mostly an answer first, and now and then a move by ruling."""
    state = table.state()
    oldest = {owed["who"]: owed for owed in reversed(state["waiting"])}
    answers = [answer(owed, rng) for owed in oldest.values()]
    rng.shuffle(answers)
    moves = list(player_of(state["rules"]).moves(state, rng))
    if table.awkward:
        moves = list(awkwardness.moves(state, moves, rng))
    if table.invents:
        moves = list(inventions.moves(table, moves, own_samples(state["rules"]), rng))
    if moves and rng.random() < 0.05 and "ruling=" not in (forced := rng.choice(moves)):
        moves.insert(0, f'{forced} ruling="Just this once"')
    if rng.random() < 0.08:
        moves.insert(0, mishap(rng.choice(list(state["combatants"])), rng))
    if table.changes_rules and rng.random() < 0.08:
        moves.insert(0, house_line(table, rng))
    lines = answers + moves if rng.random() < 0.8 else moves[:3] + answers + moves[3:]
    # Behind a throw, a roll has to name its question.
    return lines + [f"{line} for={oldest[line.split()[1]]['entry']}" for line in answers]


def step(table, rng, refused=lambda line, refusal: None):
    """Play one random legal line, and give it."""
    for line in candidates(table, rng):
        try:
            run_line(table.engine, tokens(line))
        except Refusal as refusal:
            refused(line, refusal)
        else:
            return line
    raise AssertionError(f"the fight is stuck: {table.state()}")


def random_fight(game, rng, steps=60, dice=None, house=False, awkward=False, invents=False):
    table = open_fight(game, rng, dice, house, awkward, invents)
    for _ in range(steps):
        if table.engine.replay.fight.ended:
            break
        step(table, rng)
    return table
