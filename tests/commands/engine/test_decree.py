"""`set`: changes that are relative, signs that may mislead, and its sentences."""

import pytest

from sandlog import InputError
from sandlog.commands.audit.audit import audit
from support import play
from support.amending import amend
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
        (f"{PIT}set Admago conditions-=prone {WHY}", "has no prone to take off"),
        (f"{PIT}set Admago conditions+=none {WHY}", "changes nothing"),
        (f"{PIT}set Admago conditions+=prone conditions=none {WHY}", "given twice"),
        (f"{PIT}set Admago status=auto {WHY}", "nothing to change"),
        (f"{GATE}set Mira life-=9 {WHY}", "would go from 4 to -5"),
        (f"{GATE}set Mira life-=9 {WHY}", "outright: life=N"),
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
def test_a_sign_on_a_resource_is_refused(script, who, key, typed, named):
    with pytest.raises(InputError) as caught:
        play(f"{script}\nset {who} {key}={typed} {WHY}")
    assert all(words in caught.value.hint for words in named)


def test_a_minus_may_stand_beside_a_status_and_a_plus_may_not():
    table = play(f"{PIT}set Admago hp=-2 status=down {WHY}\nexpect Admago.hp=-2")
    table.play(f"set Wildman hp=-1 status=auto {WHY}\nexpect Wildman.status=dead")
    with pytest.raises(InputError, match="could be a change"):
        table.do(f"set Admago hp=+2 status=active {WHY}")


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        (["Wildman hp=0"], "Wildman.status=dead"),
        (["Wildman hp-=41"], "Wildman.status=dead Wildman.hp=-1"),
        (["Admago hp=0"], "Admago.status=down"),
        (["Admago hp-=17"], "Admago.status=down"),
        (["Admago hp=0", "Admago hp+=1"], "Admago.status=active"),
        (["Admago hp=0", "Admago npc"], "Admago.status=dead"),
        (["Wildman hp=0", "Wildman hp=3"], "Wildman.status=active"),
        (["Wildman hp=0 status=active"], "Wildman.status=active"),
        (["Wildman status=dead", "Wildman hp-=1"], "Wildman.status=dead"),
        (["Wildman status=fled", "Wildman hp=3"], "Wildman.status=fled"),
    ],
)
def test_status_follows_health_unless_it_is_given(changes, expected):
    table = play(PIT + "".join(f"set {change} {WHY}\n" for change in changes))
    assert table.warnings == []
    assert audit(table.play(f"expect {expected}").engine).verdict == "sound"


def test_status_follows_health_through_an_amendment():
    table = play(f"{PIT}set Admago hp-=7 {WHY}\nexpect Admago.status=down")
    amend(table.engine, "2", "join Admago side=party hp=10")
    table.play("expect Admago.hp=3 Admago.status=active")


def test_a_list_is_added_to_and_taken_from():
    table = play(f"{PIT}set Admago conditions=bleeding {WHY}")
    assert "is now bleeding and prone." in table.do(f"set Admago conditions+=Prone {WHY}")
    told = table.do(f"set Admago conditions -= bleeding conditions+=stunned {WHY}")
    assert "is now prone and stunned, and is no longer bleeding." in told
    assert "Admago is no longer stunned." in table.do(f"set Admago conditions=prone {WHY}")
    assert "core.unknown-name" in table.refusal(f"set Admago conditions+=sad {WHY}").rules
    assert audit(table.play("expect Admago.conditions=prone").engine).verdict == "sound"


@pytest.mark.parametrize(
    ("script", "who", "key", "item", "ended"),
    [
        (GATE, "Mira", "hidden-from", "Sentry", "Mira is no longer hidden from Sentry."),
        (f"{DUEL}equip Laran net", "Laran", "denied", "net", "no longer"),
    ],
)
def test_every_game_has_such_lists(script, who, key, item, ended):
    table = play(f"{script}\nset {who} {key}+={item} {WHY}\nexpect {who}.{key}={item}")
    assert ended in table.do(f"set {who} {key}-={item} {WHY}")
    table.play(f"expect {who}.{key}=none")


def test_a_signed_bonus_and_an_unsigned_resource_are_not_warned_of():
    assert play(f"{PIT}set Admago attack=+3 hp=2 {WHY}").warnings == []


@pytest.mark.parametrize(
    ("script", "warning"),
    [
        (f"{PIT}set Admago hp=9 {WHY}", "only up to 7"),
        (f"{GATE}house extra-life=allowed\nset Mira life=6 {WHY}", "only up to 4"),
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
