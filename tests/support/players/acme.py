BANDS = ["melee", "close", "moderate", "distant", "horizon"]
WEAPONS = {
    "sword": "ability=melee speed=4 damage=3 defense=1 rate=3",
    "chain": "ability=martial-arts reach=close accuracy=1 damage=2B",
    "bow": "ability=archery speed=6 damage=2",
    "knife": "ability=thrown speed=3",
}
TRAITS = ["strength", "dexterity", "wits", "athletics", "awareness", "melee", "archery", "dodge"]
NAMES = ["Ash", "Birch", "Crow", "Drake", "Egret"]
TRACKS = ["-0", "-30", "1,3", "0,1,1,2,2,4", "0,0,1,1,1,2,2,2,2,4", ",".join("1" * 99)]
SAMPLES = {"latecomer": ["six", "rolled", "rolled", "rolled", "0", "2", "60"], "health": TRACKS}


def setup(rng):
    for number, who in enumerate(NAMES):
        traits = " ".join(f"{trait}={rng.randint(1, 5)}" for trait in rng.sample(TRAITS, 5))
        if rng.random() < 0.3:
            traits += f" health={rng.choice(TRACKS)} essence={rng.randint(0, 5)}"
        if rng.random() < 0.3:
            traits += f" soak={rng.randint(0, 3)}L/3B hardness={rng.randint(0, 6)} parry-dv=1"
        yield f"join {who} side={'trees' if number < 2 else 'birds'} {traits}"
        for weapon in rng.sample(list(WEAPONS), rng.randint(0, 2)):
            yield f"equip {who} {weapon} {WEAPONS[weapon]}"
        if rng.random() < 0.4:
            yield f"learn {who} long-arm reach={rng.choice(BANDS)}"
    for _ in range(rng.randint(0, 4)):
        yield f"range {' '.join(rng.sample(NAMES, 2))} {rng.choice(BANDS)}"


def moves(state, rng):
    cards = state["combatants"]
    who = rng.choice([name for name, card in cards.items() if card["acts-in"] == 0] or list(cards))
    foes = [name for name, card in cards.items() if card["side"] != cards[who]["side"]]
    anyone, other = rng.choice(list(cards)), rng.choice(list(cards))
    target = rng.choice(foes) if foes and rng.random() < 0.9 else other
    movers = [name for name, card in cards.items() if card["moving"]] or [other]
    using = rng.choice(["wits", "dexterity"])
    several = rng.choices([target, target, other], k=rng.randint(2, 3))
    tick = (state["clock"]["tick"] or 0) + rng.randint(0, 3)
    lines = [
        f"attack {who} {target}",
        f"attack {who} {target} with={rng.choice([*cards[who]['weapons'], 'bow', 'none'])} mod=+2",
        f"attack {who} {target} charm=long-arm",
        f"attack {who} {target} bonus={rng.randint(0, 3)}",
        f"flurry {who} {','.join(several)} mod=+4",
        f"close {who} {target} using={using}",
        f"close {who} {target}",
        f"withdraw {who} {target} using={using}",
        f"reposition {who}",
        f"reposition {who} pool=dexterity+dodge",
        f"intercept {anyone} {','.join(rng.sample(movers, min(len(movers), rng.randint(1, 2))))}",
        "next",
        "next",
    ]
    lines += [f"attack {name} {card['aiming']}" for name, card in cards.items() if card["aiming"]]
    rng.shuffle(lines)
    wounds = rng.randint(0, cards[anyone]["health-levels"])
    rare = [
        f"aim {who} {target}",
        f"aim {who} {target}",
        f"guard {who}",
        f'act {who} "Heaven Thunder Hammer" speed={rng.randint(0, 6)} penalty=2',
        f'act {who} "Draws a blade"',
        f'act {anyone} "Dipping Swallow Defense" speed=0',
        f'set {anyone} next-tick={tick} ruling="Posted"',
        f'move {anyone} "Leaps onto a rock"',
        f"join Extra{state['head']} like={anyone}",
        f"join Twin{state['head']},Other{state['head']} like={anyone}",
        f'range {anyone} {other} {rng.choice(BANDS)} ruling="The ground gives way"',
        f'set {anyone} wounds={wounds} status=active ruling="Fate"',
        f'set {anyone} wounds={wounds} ruling="Fate"',
        f"throw {anyone} {rng.randint(1, 9)}d10",
        f'set {anyone} health={rng.choice([*TRACKS, "none"])} wounds=1 ruling="Fate"',
        f'set {anyone} status={rng.choice(["incapacitated", "withdrawn"])} ruling="Fate"',
    ]
    lines.insert(rng.randint(0, 14), rng.choice(rare))
    return [*lines, f"guard {who}", *(f"close {who} {foe}" for foe in foes), "battle"]
