"""Rosters, names and words that are hard on a story, for random play."""

import re
from itertools import cycle

NOUNS = (
    "Goblin Ooze Slime Vermin Wolf Wolves Sheep Lich Harpy Half-Elf Lizardman Man-at-arms O'Brien "
    "thug fiend ORC Ox Élan Œil Straße İfrit Гоблин 鬼武者 Scissors Madame Chaos"
)
THINGS = "ooze ice scissors jaws épée меч 9mm x-ray cat-o'-nine-tails Sting of _ lightning"
TEXTS = (
    "hew and smell the mud", "beget chaos", "Beware", "whiz past", "oozes", "ooze", "an hour",
    "scissors", "épée", "'tis done", "8 arrows", "убегает", "…", "of", "the", "savvy, then grave",
)  # fmt: skip
ENDINGS = (
    ("", 2, 3, 4, 5),
    ("", 2, 3, 4, 5),
    (1, 2, 3, 4, 5),
    (3, "", 1, 2, 4),
    (0, 1, 2, 3, 4),
    ("", 3, 5, 6, 9),
    ("01", "02", 3, 4, 10**30),
    ("-1", "-2", "_3", "-4", 5),
)
MARKS = re.compile(r"\[\[|\]\]|morphology|not found in|lexicon", re.IGNORECASE)
"""What pyrealb writes in place of a word that it cannot inflect."""


def setup(lines, rng):
    """Recast a game's set-up as one or two kinds, which may span the sides, and add copies."""
    lines, (noun, other) = list(lines), rng.sample(NOUNS.split(), 2)
    joining = [line.split()[1] for line in lines if line.startswith("join ")]
    rng.shuffle(joining)
    kin = [f"{noun}{ending}" for ending in rng.choice(ENDINGS)][: rng.randint(1, 5)]
    others = [f"{other}{ending}" for ending in rng.choice(ENDINGS)]
    names = dict(zip(joining, kin + others, strict=False))
    shared = rng.choice(["", "", "", f' name="{noun}"', f' name="the {other} of Ash"'])
    things = cycle(rng.sample(THINGS.split(), 8))
    for line in lines:
        verb, *words = (names.get(word, word) for word in line.split(" "))
        if verb == "equip" and rng.random() < 0.5:
            words[1] = next(things)
        named = verb == "join" and words[0] in kin
        yield " ".join([verb, *words]) + (shared if named else "")
    if rng.random() < 0.5:
        yield f"join {noun}{rng.choice(['7..8', 7])} like={kin[0]}"


def moves(state, lines, rng):
    """Give a game's moves other words, and now and then put a newcomer or a new name first."""
    who, model = (rng.choice(list(state["combatants"])) for _ in range(2))
    kind, number = model.rstrip("0123456789"), rng.randint(0, 9)
    text = rng.choice(TEXTS)
    if rng.random() < 0.1:
        yield rng.choice(
            [
                f"join {kind}{rng.choice(['', number, f'{number}..{number + 1}'])} like={model}",
                f'set {who} name="{rng.choice([kind, f"{kind} {number}", "Grik"])}" ruling="So"',
                f'hurt {who} 1 "{text}"',
                f'heal {who} 1 "{text}"',
            ]
        )
    for line in lines:
        yield re.sub(r'(?<= )"[^"]*"', f'"{text}"', line)
