SIZES = ["tiny", "small", "medium", "large", "huge"]
STATS = ["attack", "int", "morale", "defense", "shield", "parry", "dodge", "armor", "move", "str"]
SAMPLES = {
    "critical": [
        "none",
        "natural-2",
        "natural-10",
        "natural-12",
        "total-1",
        "total-13",
        "total-100",
        "natural-11,total-15",
    ],
    "ladder": [
        "0.25,0.25,0.25,0.25,0.25",
        "0.25,0.75,1.5,2,2.5,3",
        "1,2,3,4,5",
        ",".join(str(5 * rung) for rung in range(1, 21)),
    ],
}


def setup(rng):
    for number, who in enumerate(["Ana", "Bo", "Cur", "Dog", "Eel"]):
        side = "party" if number < 2 else "pack npc"
        at = rng.choice(["", "at=0", "at=5", f"at={rng.randint(-20, 20)},{rng.randint(0, 9)}"])
        gear = rng.choice(
            ["", "shield=1 shield-material=wood", "armor=1 armor-material=hide parry=1"]
        )
        gear += rng.choice(["", "", " dodge=2 move=40", " dodge=3 move=25"])
        stats = f"hp={rng.randint(3, 25)} attack={rng.randint(-2, 4)}"
        yield f"join {who} side={side} {stats} {at} {gear}"
        for weapon in rng.sample(["axe", "knife", "staff", "bow"], rng.randint(0, 3)):
            kind = "missile" if weapon == "bow" else rng.choice(["", "", "stowed", "artifact"])
            material = rng.choice(["wood", "iron"])
            yield f"equip {who} {weapon} size={rng.choice(SIZES)} material={material} {kind}"
    yield 'add-special blinded "Grit in the eyes"'
    for _ in range(rng.randint(0, 2)):
        rows = rng.choice(["1..6,1..6", "1..3,1..6", "6,4..6", "1,1"])
        yield f"wound-row {rows} ribs {penalty(rng)} {rng.choice(['', '', 'dead'])}"


def penalty(rng):
    return f"{rng.choice(STATS)}={rng.choice([-50, -2, -1, 1])}"


def moves(state, rng):
    names = list(state["combatants"])
    lines = []
    for _ in range(3):
        who, target = rng.choice(names), rng.choice(names)
        weapon = rng.choice([*state["combatants"][who]["weapons"], "axe"])
        x = (state["combatants"][target]["at"] or [0])[0]
        lines += rng.sample(
            {
                "melee": [
                    f"attack {who} {target}",
                    f"attack {who} {target} charge",
                    f"attack {who} {target} with={weapon}",
                    f"dodge {who}",
                ],
                "missile": [
                    f"shoot {who} {target}",
                    f"shoot {who} {target} mod=+2",
                    f"attack {who} {target}",
                ],
                "sorcery": [
                    f"cast {who} {target}",
                    f"cast {who} {target} size=tiny",
                    f"dodge {who}",
                ],
                "movement": [
                    f"move {who} to={round(x)}",
                    f"stand {who}",
                    f"draw {who} {weapon}",
                    f"move {who} to={round(x) + 5}",
                    f"move {who} {rng.choice(['to', 'toward', 'away'])}={target}",
                ],
            }[state["clock"]["phase"]],
            2,
        )
    rare = [
        f"flee {who}",
        f"morale {who}",
        f"place at={rng.randint(0, 9)}",
        f'set {who} hp-=2 attack+=1 ruling="A curse"',
        f'intend {who} "win"',
        f"join Extra{state['head']} like={who}",
        f'set {who} hp=9 status=active conditions=none ruling="Healed"',
        f'set {who} status={rng.choice(["dead", "down", "fled"])} ruling="Fate"',
        f'set {who} conditions=prone,stunned ruling="A fall"',
        f'set {who} conditions=bleeding ruling="A cut"',
        f"scar {who} knee {penalty(rng)}",
        "next round",
    ]
    lines.insert(rng.randint(0, 30), rng.choice(rare))
    lines.insert(rng.randint(2, 9), "next")
    return lines
