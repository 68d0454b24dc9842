"""Random effects, counters, groups and unseen foes, for any game's random play."""

import re
from contextlib import suppress

from sandlog import Refusal
from sandlog.commands.engine.script import run_line
from sandlog.commands.notation.lexer import tokens
from support.house import samples

EFFECTS = ["poison", "netted", "cover", "on-fire"]
_GEAR = ("grants", "inflicts")
LURKER = "Zlurk"
"""No other word of any fight holds this name."""


def terms(game, own_samples, rng):
    numbers = [key if key.islower() else "close-combat" for key in game.effects]
    personal = [each for each in game.rules.declared().values() if each.personal]
    some = [f"{key}={rng.choice([-40, -2, -1, 1, 3, 300])}" for key in rng.sample(numbers, 2)]
    some += [f"{key}={rng.choice([-2, 2])}" for key in ("attack", "defense", "damage")]
    some += [f"{it.key}={rng.choice(samples(it, own_samples))}" for it in rng.sample(personal, 2)]
    some += [
        f"bars={rng.choice(['all', *game.barrable_verbs])}",
        f"hurt={rng.choice(['1', '1d4', '1d3-2'])}",
        f"heal={rng.choice(['2', '1d4'])}",
        f"against={rng.choice(EFFECTS)}",
        f"uses={rng.randint(1, 2)}",
    ]
    chosen = {each.split("=")[0]: each for each in rng.sample(some, rng.randint(0, 4))}
    return " ".join([*chosen.values(), rng.choice(["", "lasts=0", "lasts=1", "lasts=always"])])


def prepare(table, own_samples, rng):
    """Define the effects, hand out gear and counters, and bring in someone unseen."""
    game, state = table.engine.game, table.state()
    names = list(state["combatants"])
    sides = list(dict.fromkeys(card["side"] for card in state["combatants"].values()))
    lines = [f"define {name}" for name in EFFECTS]
    lines += [f"{line} {terms(game, own_samples, rng)}" for line in lines]
    lines += [f"track {side} arrows=3 motes=4/6" for side in sides]
    gear = {"dying-sun": "size=small", "acme": "ability=melee", "virtual-illusions": "damage=2"}
    for who in rng.sample(names, 2) if game.name in gear else ():
        extra = rng.choice(["cost=arrows:2", *(f"{key}={rng.choice(EFFECTS)}" for key in _GEAR)])
        lines.append(f"equip {who} fang {gear[game.name]} {extra}")
    if game.name == "dying-sun":
        lines.append(f'add-special sand "blinded by sand" {terms(game, own_samples, rng)}')
    lines.append(f"join {LURKER} like={names[-1]} unseen")
    for line in lines:
        with suppress(Refusal):  # Its settings may conflict.
            run_line(table.engine, tokens(line))
    table.invents = True


def moves(table, moves, own_samples, rng):
    """Add options to some of a player's moves, and now and then put a line of ours first."""
    game, cards = table.engine.game, table.state()["combatants"]
    who, effect = rng.choice(list(cards)), rng.choice(EFFECTS)
    group = rng.choice([who, who, cards[who]["side"], ",".join(rng.sample(list(cards), 2))])
    dice = f"{game.rolled_health}=1d6" if game.rolled_health else ""
    ours = [
        f"effect {group} {effect}",
        f"effect {group} {effect} {terms(game, own_samples, rng)}",
        f"lift {group} {rng.choice([*cards[who]['effects'], effect])}",
        f"define {effect} {terms(game, own_samples, rng)}",
        f"{rng.choice(['spend', 'gain', 'gain'])} {group} {rng.choice(['arrows', 'motes'])} 2",
        f"{rng.choice(['hurt', 'heal', 'throw'])} {group} 1d4",
        f"hurt {group} 2",
        f"join New{len(table.engine.links)} like={who} {dice}",
    ]
    if rng.random() < 0.3:
        yield rng.choice(ours if rng.random() < 0.97 else [f"reveal {group}"])
    for line in moves:
        if re.match("(attack|shoot|cast) ", line) and "mod=" not in line and rng.random() < 0.4:
            options = ["mod=high:+1,low:-2", f"mod={effect}", "defense=+1", f"defense={effect}"]
            yield f"{line} {rng.choice([*options, f'inflicts={effect}', 'cost=motes:2'])}"
        yield line
