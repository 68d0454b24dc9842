"""`fight … after=`: what comes along, and what stays behind."""

import pytest

from sandlog import InputError, Refusal
from sandlog.commands.audit.audit import audit
from support import play
from support.amending import amend
from support.openings import CHASE, DUEL, GATE

WELL = """
fight "The well" rules=dying-sun dice=table
house critical=natural-11 off=reach
add-special blinded "Grit in the eyes"
wound-row 1,1 toe dex=-2
join Ana,Bo,Cy,Di side=party hp=9 at=0
join Wolf,Cub side=pack npc hp=3
equip Ana axe size=medium
attack Wolf Ana roll=12
choose Wolf wound
roll Ana 3,5
set Ana conditions=prone weapons.axe=dropped ruling="A slip"
hurt Bo 10
roll Bo 1,1
roll Bo 6
set Cy status=dead ruling="A rock"
set Di status=fled ruling="Enough"
"""


def sequel(earlier, options):
    return play(f'fight "Next" after=1 {options}', play(earlier).as_other)


def test_the_kept_come_as_they_stand():
    table = sequel(WELL, "keep=PARTY,cub")
    assert list(table.state()["combatants"]) == ["Ana", "Bo", "Di", "Cub"]
    assert table.warnings == [
        "script:1: Bo comes in no state to fight. To help: heal Bo N",
        "script:1: The dead stay behind: Cy.",
    ]
    table.play(
        """
        expect Ana.hp=8 Ana.max-hp=9 Ana.wounds=left-shoulder Ana.permanent-wounds=none
        expect Ana.at=none Ana.conditions=none Ana.weapons.axe=ready Di.status=active
        expect Bo.hp=-1 Bo.status=down Bo.conditions=none Bo.permanent-wounds=toe
        heal Ana 5
        expect Ana.hp=9
        """
    )


def test_rest_heals_as_from_does():
    table = sequel(WELL, "keep=Ana,Bo,Cy rested")
    carried = play('fight "F" rules=dying-sun\njoin Ana,Bo from=1', play(WELL).as_other)
    assert table.state()["combatants"] == carried.state()["combatants"]
    table.play("expect Ana.hp=9 Ana.wounds=none Bo.status=active Bo.wounds=toe")


def test_the_rules_the_tables_and_the_dice_come_even_if_nobody_does():
    table = sequel(WELL, "")
    assert table.state()["combatants"] == {}
    table.play(
        """
        join A side=a hp=9 at=0
        join B side=b hp=9 at=99
        attack A B
        roll A 11
        choose A blinded
        expect B.conditions=blinded
        hurt B 9
        roll B 1,1
        expect B.wounds=toe
        """
    )


@pytest.mark.parametrize(
    ("earlier", "kept", "unrested", "rested"),
    [
        (
            f'{GATE}hurt Mira 3\nhurt Oren 4\nset Mira guard=1 span=2 restrained=yes ruling="X"',
            "heroes",
            "Mira.life=1 Mira.starting-life=4 Mira.guard=4 Mira.span=0 Oren.status=out",
            "Mira.life=4 Mira.guard=4 Mira.restrained=no Oren.status=active",
        ),
        (
            f'{DUEL}set Laran health=3 advantage.hit=2 area=roof ruling="X"\nhurt Laran 4',
            "guards",
            "Laran.damage=4 Laran.status=out Laran.advantage.hit=0 Laran.area=here",
            "Laran.damage=0 Laran.status=active",
        ),
    ],
)
def test_each_game_carries_its_own_health(earlier, kept, unrested, rested):
    sequel(earlier, f"keep={kept}").play(f"expect {unrested}")
    sequel(earlier, f"keep={kept} rested").play(f"expect {rested}")


def test_health_levels_are_carried():
    sequel(f"{CHASE}hurt Ana 2", "keep=Ana").play("expect Ana.wounds=2 Ana.weapons=blade")


@pytest.mark.parametrize(
    ("earlier", "options", "complaint"),
    [
        (WELL, "", "Nobody is kept"),
        (WELL, "keep=Cy", "change nothing for Cy"),
        (WELL, "keep=pack", "change nothing for pack"),
        (f"{CHASE}hurt Ana 2", "keep=Ana", "change nothing for Ana"),
        (DUEL, "keep=guards", "change nothing for guards"),
        (GATE, "keep=heroes", "change nothing for heroes"),
    ],
)
def test_rest_that_would_change_nothing_is_refused(earlier, options, complaint):
    with pytest.raises(InputError, match=complaint):
        sequel(earlier, f"{options} rested")


def test_the_line_wins_over_what_is_inherited():
    earlier = f"{DUEL}house check=4dF actions=2"
    sequel(earlier, "").play("expect house.check=4dF house.actions=2")
    table = sequel(earlier, "check=1d6-1d6 dice=engine").play("expect house.check=1d6-1d6")
    assert table.engine.replay.fight.dice == "engine" and audit(table.engine).verdict == "sound"


def test_faults_in_the_line_are_named():
    with pytest.raises(Refusal, match="The well has no side or combatant prty") as caught:
        sequel(WELL, "keep=prty")
    assert caught.value.hint == "Did you mean party?"
    with pytest.raises(InputError, match="is a fight of dying-sun, not of acme"):
        sequel(WELL, "rules=acme")
    with pytest.raises(InputError, match="go only with after="):
        play('fight "Next" rules=acme keep=party')


def test_its_title_can_be_corrected_but_not_whom_it_keeps():
    table = sequel(WELL, "keep=party")
    amend(table.engine, "1", 'fight "Later"')
    table.play('expect title="Later" Ana.hp=8')
    assert audit(table.engine).verdict == "sound"
    with pytest.raises(Refusal, match="only the title and dice"):
        amend(table.engine, "1", 'fight "Later" after=1 keep=Ana')
