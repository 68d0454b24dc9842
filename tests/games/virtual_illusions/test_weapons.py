"""What an attack is made with."""

import pytest
from games.virtual_illusions.arena import YARD, attack

from sandlog import InputError
from sandlog.commands.analysis.odds import odds
from sandlog.commands.games.virtual_illusions.tactics import CONTROLS
from support import play, varies

ARMED = f"{YARD}equip Ana sword damage=3\nequip Ana disarm denies=sword\n"


@pytest.mark.parametrize(
    ("before", "options", "damage"),
    [
        ("", "", 4),
        ("", "skill=close-combat", 4),
        ("", "with=none", 1),
        ("", "skill=insults", 1),
        ("equip Ana wings skill=athletics", "", 4),
        ("equip Ana axe damage=2", "", 1),
        ("equip Ana bow skill=archery damage=2", "skill=archery", 3),
        ('set Ana denied=sword ruling="Lost"', "", 1),
        ('equip Ana axe damage=2\nset Ana denied=sword ruling="Lost"', "", 3),
    ],
)
def test_an_attack_for_damage_uses_the_only_weapon(before, options, damage):
    table = play(f"{ARMED}{before}{attack(f'Ana Cur {options}', 11)}expect Cur.damage={damage}")
    assert table.warnings == []


@pytest.mark.parametrize("options", ["aspect=grabbed", "deny=knife"])
def test_an_attack_for_effect_does_not(options):
    table = play(f"{ARMED}equip Cur knife\nattack Ana Cur {options}")
    assert table.events("attack-declared")[0].get("tool") is None


def test_the_weapon_brings_its_skill_and_its_range():
    play(f"""{YARD}
        equip Ana bow skill=archery damage=1
        move Ana to=roof
        reject out-of-range attack Ana Cur with=none
        {attack("Ana Cur", 10)}
        expect last.skill=archery Cur.damage=1
    """)


@varies("default-weapon")
def test_a_table_can_have_weapons_named():
    play(f"{ARMED}house default-weapon=none{attack('Ana Cur', 11)}expect Cur.damage=1")


def test_the_odds_know_the_weapon_from_bare_hands():
    engine = play(f"{ARMED}skill Ana close-combat=14").engine
    plain, named, bare = (
        odds(engine, f"attack Ana Cur {each}") for each in ("", "with=sword", "with=none")
    )
    assert plain.damage == named.damage != bare.damage
    assert plain.down > bare.down


def test_bare_hands_are_proposed_where_they_are_better():
    fight = play(
        f"{YARD}skill Ana close-combat=9\nequip Ana sling skill=slings"
    ).engine.replay.fight
    best = next(iter(CONTROLS.against(fight, "Ana", "Cur")))
    assert (best.with_, best.caption(fight)) == ("none", "Attack Cur bare-handed")


def test_no_tool_is_called_none():
    with pytest.raises(InputError, match="none cannot be a tool"):
        play(f"{YARD}equip Ana None")
