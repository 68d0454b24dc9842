"""`set`: changes that are relative, signs that may mislead, and its sentences."""

import pytest

from sandlog import InputError
from sandlog.commands.review.amend import amend
from support import play
from support.openings import CHASE, DUEL, GATE, PIT

WHY = 'ruling="Why not"'


@pytest.mark.parametrize(
    ("script", "change", "expected"),
    [
        (PIT, "Admago hp-=4 attack+=1", "Admago.hp=3 Admago.attack=3"),
        (PIT, "Admago hp -= 4 max-hp+=1 shield−=1", "Admago.hp=3 Admago.max-hp=8 Admago.shield=-1"),
        (f"{PIT}house default-move=30", "Admago move+=5", "Admago.move=35"),
        (GATE, "Mira life-=4 guard+=1", "Mira.life=0 Mira.status=out Mira.guard=5"),
        (DUEL, "Laran damage+=3 advantage.hit+=2", "Laran.damage=3 Laran.advantage.hit=2"),
        (CHASE, "Bo wounds+=2 wits-=1", "Bo.wounds=2 Bo.traits.wits=3"),
        (f"{CHASE}hurt Ana 2", "Ana dv+=3 soak+=1", "Ana.dv=4 Ana.traits.dv=5 Ana.traits.soak=2"),
    ],
)
def test_a_number_can_be_added_to(script, change, expected):
    play(f"{script}\nset {change} {WHY}\nexpect {expected}")


def test_a_relative_change_follows_an_amendment():
    table = play(f"{PIT}set Admago hp-=4 {WHY}")
    amend(table.engine, "2", "join Admago side=party hp=10")
    table.play("expect Admago.hp=6")


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        (f"{PIT}set Admago hp+=1 hp=3 {WHY}", "hp is given twice"),
        (f"{PIT}set Admago status+=1 {WHY}", "status is not a number"),
        (f"{GATE}set Mira life-=9 {WHY}", "would go from 4 to -5"),
        (f"{GATE}set Mira life=-1 {WHY}", "write life-=1"),
        (f"{DUEL}set Laran health+=1 {WHY}", "has no health to change"),
        (f"{DUEL}skill Laran stealth+=1", "skill takes no +="),
        (f"{PIT}scar Admago knee dex-=1", "scar takes no -="),
    ],
)
def test_what_cannot_be_added_to_is_refused(line, complaint):
    with pytest.raises(InputError) as caught:
        play(line)
    assert complaint in f"{caught.value.message} {caught.value.hint}"


@pytest.mark.parametrize(
    ("script", "who", "key", "typed", "named"),
    [
        (PIT, "Admago", "hp", "+2", ["hp+=2", "heal Admago 2"]),
        (PIT, "Admago", "hp", "-2", ["hp-=2", "hurt Admago 2"]),
        (GATE, "Mira", "life", "+2", ["life+=2", "heal Mira 2"]),
        (GATE, "Mira", "guard", "+2", ["guard+=2"]),
        (GATE, "Mira", "awareness", "+2", ["awareness+=2"]),
        (f"{DUEL}hurt Laran 5", "Laran", "damage", "+2", ["damage+=2", "hurt Laran 2"]),
        (f"{CHASE}hurt Ana 1", "Ana", "wounds", "+2", ["wounds+=2", "hurt Ana 2"]),
    ],
)
def test_a_signed_resource_keeps_its_meaning_and_is_warned_of(script, who, key, typed, named):
    table = play(script)
    refusal = table.refusal(f"set {who} {key}={typed}")
    assert all(words in refusal.message for words in named)
    assert refusal.hint == f'Give one: set {who} {key}={typed} ruling="WHY"'
    table.do(f"set {who} {key}={typed} {WHY}")
    assert table.state()["combatants"][who][key] == int(typed)
    assert all(words in table.warnings[0] for words in named)


def test_a_sign_hides_no_other_breach_and_is_not_stored():
    assert "core.ended" in play(f"{PIT}end").refusal("set Admago hp=+2").rules
    assert play(f"{PIT}set Admago hp=+2 {WHY}").log()[-1]["line"].startswith("set Admago hp=2 ")


def test_a_signed_bonus_and_an_unsigned_resource_are_not_warned_of():
    assert play(f"{PIT}set Admago attack=+3 hp=2 {WHY}").warnings == []


@pytest.mark.parametrize(
    ("script", "warning"),
    [
        (f"{PIT}set Admago max-hp=5 {WHY}", "more than the maximum of 5"),
        (f"{PIT}join Cy side=x hp=9 max-hp=5", "more than the maximum of 5"),
        (f"{GATE}set Mira life=6 {WHY}", "only up to 4"),
        (f"{DUEL}hurt Laran 5\nset Laran health=3 {WHY}", "reaches the new health of 3"),
        (f"{DUEL}set Laran advantage.hit=3 {WHY}\nhouse advantage-cap=1", "cap of 1 is below"),
    ],
)
def test_a_maximum_below_the_present_value_is_warned_of(script, warning):
    (warned,) = play(script).warnings
    assert warning in warned


@pytest.mark.parametrize(
    ("script", "change", "told"),
    [
        (PIT, "Admago hp=2 armor=1", "Admago now has 2 hit points and armour 1."),
        (PIT, "Admago weapons.sword=broken", "Admago now has a broken sword."),
        (PIT, 'Admago name="Ad" conditions=prone', "Admago is now called Ad, and is prone."),
        (GATE, "Mira restrained=yes life=2", "Mira now has Life 2, and is restrained."),
        (GATE, "Mira hidden-from=Sentry", "Mira is now hidden from Sentry."),
        (DUEL, "Laran advantage.hit=2", "Laran now has Advantage of +2 to hit."),
        (CHASE, "Ana martial-arts=3", "Ana now has Martial Arts 3."),
    ],
)
def test_a_change_is_told_in_words(script, change, told):
    table = play(script)
    assert told in table.do(f"set {change} {WHY}")


def test_state_shows_a_changed_name(sandlog):
    sandlog.script(f'{PIT}set Admago name="Admago the Bold" {WHY}')
    assert "Admago is now called Admago the Bold." in sandlog("state")
