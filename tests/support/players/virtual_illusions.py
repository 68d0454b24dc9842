NAMES = ["Ana", "Bo", "Cur", "Dog"]
DEEDS = ["door", "stairs", "climb-the-wall"]
ASPECTS = ["grabbed", "off-balance", "sand-in-eyes"]
TOOLS = {
    "sword": "damage=2",
    "net": "skill=rods denies=wings,sword",
    "wings": "skill=athletics damage=-2",
}
SAMPLES = {
    "check": [
        "d6-d6",
        "d1",
        "2d6",
        "4dF",
        "dF-100000",
        "3d6kh2",
        "2d20kl-4dFkh2",
        "d6!-d6!",
        "d2!+3",
        "200d1000",
    ]
}


def setup(rng):
    for number, who in enumerate(NAMES):
        side = "watch" if number < 2 else "thieves"
        health = rng.choice(["", "health=6", "health=15"])
        yield f"join {who} side={side} dodge={rng.randint(4, 9)} {health}"
        yield f"skill {who} close-combat={rng.randint(5, 10)} rods={rng.randint(0, 9)} calm=6"
        for tool in rng.sample(list(TOOLS), rng.randint(0, 3)):
            yield f"equip {who} {tool} {TOOLS[tool]}"


def moves(state, rng):
    cards = state["combatants"]
    lines = []
    for _ in range(4):
        who, other = rng.sample(list(cards), 2)
        card, deed = cards[who], rng.choice(DEEDS)
        tool, theirs = rng.choice([*card["tools"], "sword"]), rng.choice(list(TOOLS))
        timely = [
            *(f"attack {who} {on} tag={','.join(tags)}" for on, tags in card["tags-on"].items()),
            *(f"give {who} {tags[0]} on={on} to={other}" for on, tags in card["tags-on"].items()),
            *(f"recover {who} {tool}" for tool in card["denied"]),
            *(f"shake {who} {aspect}" for aspect in card["aspects"]),
            *(f"extend {who} {rng.randint(0, 3)}" for _ in card["blocks"]),
            *(
                f'lift {who} {name} ruling="Moot"'
                for name in [*card["blocks"], *card["aspects"]][:1]
            ),
        ]
        usual = [
            f"attack {who} {other}",
            f"attack {who} {other} with={tool} mod={rng.randint(-2, 2)}",
            f"attack {who} {other} with=none",
            f"attack {who} {other} skill=rods resist=calm",
            f"attack {who} {other} with={tool} deny={theirs} recover={rng.randint(1, 2)}",
            f"attack {who} {other} aspect={rng.choice(ASPECTS)}",
            f"block {who} {deed} {rng.choice(['', 'skill=persuade resist=calm'])}",
            f"block {who} {deed} guard={rng.choice([who, other])}",
            f"try {who} {deed} {rng.choice(['', 'difficulty=2', f'skill=rods against={other}'])}",
        ]
        lines.append(rng.choice(timely if timely and rng.random() < 0.7 else usual))
    rare = [
        f"pass {who}",
        f"move {who} to={rng.choice(['here', 'roof'])}",
        f"initiative {who},{other}",
        f"join Extra{state['head']} like={who}",
        f"skill {who} persuade=7",
        f"equip {who} {theirs} {TOOLS[theirs]}",
        f'set {who} damage={rng.choice([0, 20])} area={rng.choice(["here", "roof"])} ruling="Fate"',
        f'set {who} status={rng.choice(["active", "out"])} ruling="Fate"',
        f'set {who} advantage.hit=2 denied={tool} ruling="A trade"',
    ]
    lines.insert(rng.randint(0, 6), rng.choice(rare))
    lines.insert(rng.randint(3, 9), "next")
    return lines
