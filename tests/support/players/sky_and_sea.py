def setup(rng):
    yield "terrain 0 cover"
    yield f"terrain 1 threshold {rng.choice(['', 'cover'])}"
    for number, who in enumerate(["Ana", "Bo", "Cur", "Dog", "Eel"]):
        side = "party hero" if number < 2 else "pack"
        stats = (
            f"awareness={rng.randint(0, 5)} intellect={rng.randint(0, 3)} "
            f"agility={rng.randint(0, 3)} guard={rng.randint(2, 6)} life={rng.randint(1, 4)}"
        )
        extra = rng.choice(["", "", "maneuver=d10", "attack=d8 damage=2", "span=1 threshold"])
        shield = "shield" if number % 2 else ""
        yield f"join {who} side={side} {stats} {extra} {shield}"


def moves(state, rng):
    everyone = state["combatants"]
    names = list(everyone)
    ready = [who for who in names if everyone[who]["to-act"]]
    lines = [f"counter {who}" for who in names if everyone[who]["may-counter"]]
    for _ in range(3):
        who = rng.choice(ready if ready and rng.random() < 0.9 else names)
        foes = [other for other in names if everyone[other]["side"] != everyone[who]["side"]]
        target = rng.choice(foes if rng.random() < 0.9 else names)
        to = rng.choice([0, 0, 1, everyone[who]["span"] + rng.randint(-2, 2)])
        actions = [
            f"attack {who} {target}",
            f"attack {who} {target}",
            f"attack {who} {target} ranged mod=-1",
            f"outflank {who} {target}",
            f"outflank {who} {target} mod={rng.randint(-3, 3)}",
            f"hide {who}",
            f"hide {who} from={target} mod=+2",
            f"evade {who}",
            f"run {who} {rng.choice(['to', 'toward', 'away'])}={target}",
            f"run {who} to={to} {rng.choice(['', 'hide', 'hide', 'threshold'])}",
            f"search {who}",
            f"recover {who} {rng.choice(['awareness', 'guard'])}",
        ]
        lines += rng.sample(actions, 2)
    rare = [
        f"counter {who}",
        f"flee {who}",
        f"join Extra{state['head']} like={who}",
        f"terrain {to} {rng.choice(['', 'cover', 'cover threshold'])}",
        f'set {who} life={rng.choice([0, 3])} ruling="Fate"',
        f'set {who} life=5 starting-life=6 span={to} ruling="Fate"',
        f'set {who} status={rng.choice(["active", "active", "out", "fled"])} ruling="Fate"',
        f'set {who} shield={rng.choice(["yes", "no"])} ruling="Spoils"',
        f'set {who} restrained={rng.choice(["yes", "no"])} ruling="A net"',
        f'set {who} hero={rng.choice(["yes", "no"])} awareness=0 ruling="A change of heart"',
        f'set {who} hidden-from={target} evading=yes ruling="Smoke"',
    ]
    if rng.random() < 0.2:
        lines.insert(rng.randint(0, 2), rng.choice(rare))
    if state["clock"]["round"]:
        lines.append("next")
    else:
        lines.insert(rng.randint(0, 6), "initiative")
        lines.append("initiative target=3")
    return [*lines, f'set {who} life=1 status=active ruling="A second wind"']
