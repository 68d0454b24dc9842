"""One line for a list, a range or a side; and dice for health, harm and healing."""

import pytest

from sandlog import Refusal
from sandlog.commands.audit.audit import audit
from support import play
from support.amending import amend

PACK = """
fight "T" rules=dying-sun dice=table
join Ila side=party hp=20 name="Ila the Bold"
join Rat1..3 side=vermin npc hp=4
"""


@pytest.mark.parametrize("group", ["VERMIN", "rat1..3", "Rat1, Rat2..3", '"Rat1",vermin'])
def test_a_group_is_one_entry_with_one_sentence(group):
    table = play(PACK)
    assert (
        table.do(f"equip {group} teeth size=tiny")
        == "Each of Rat1, Rat2 and Rat3 has teeth (tiny)."
    )
    assert table.do(f"place {group} at=5") == "Rat1, Rat2 and Rat3 are at 5 ft."
    assert table.do(f'set {group} attack+=1 ruling="Rabid"').count("attack +1") == 1
    assert len(table.engine.links) == 6 and audit(table.engine).verdict == "sound"


def test_the_other_games_lines_take_groups():
    play("""
        fight "T" rules=virtual-illusions
        join A1..2 side=watch dodge=5
        skill watch stealth=4
        equip A1..2 club
        expect A2.skills.stealth=4 A1.tools=club
    """)
    play("""
        fight "T" rules=acme
        join Ila side=circle
        join Orc1..2 side=foes
        range foes Ila distant
        expect Ila.range.Orc1=distant Ila.range.Orc2=distant Orc1.range.Orc2=close
    """)


def test_a_combatant_comes_before_a_side_and_a_side_leaves_out_its_dead():
    table = play(f"""{PACK}
        hurt Rat1 9
        morale vermin
        expect waiting=Rat2,Rat3
        undo
        join Vermin side=party hp=5
        hurt vermin,"Ila the Bold" 1
        expect Vermin.hp=4 Ila.hp=19 Rat2.hp=4
    """)
    for line in ("hurt Rat2..4 1", "hurt Rat2,Cat 1", "morale Rat1..3", "lift party cover"):
        assert table.refusal(line).hint
    assert table.state()["combatants"]["Rat2"]["hp"] == 4


def test_each_rolls_apart_and_all_who_fall_roll_their_own_wounds():
    table = play(f"""{PACK}
        join Bo side=party hp=2
        hurt party 4d6 "a rockfall"
        roll Ila 24
        roll Bo 4
        roll Ila 1,1
        roll Bo 2,2
        roll Ila 1
        roll Bo 6
        expect Ila.wounds=right-foot Bo.permanent-wounds=left-thigh
        heal party 1d6
        roll Ila 6
        roll Bo 1
        expect Ila.hp=2 Bo.hp=-1
    """)
    assert "4d6" not in str(table.log("Rat1")) and "rockfall" not in str(table.log("Rat1"))
    table.play("undo to=4\nhurt party 20\nroll Ila 1,1\nroll Ila 1\nexpect waiting=Bo")


def test_a_groups_harm_is_one_sentence_of_the_story():
    table = play(f'{PACK}hurt vermin 1 "falling rocks"')
    assert table.narration().count("falling rocks") == 1


def test_an_amendment_that_enlarges_a_side_reaches_its_later_lines():
    table = play(f"{PACK}equip vermin teeth size=tiny")
    amend(table.engine, "3", "join Rat1..4 side=vermin npc hp=4")
    assert table.state()["combatants"]["Rat4"]["weapons"] == {"teeth": "ready"}


@pytest.mark.parametrize(
    ("game", "sheet", "most"),
    [
        ("dying-sun", "hp", "max-hp"),
        ("sky-and-sea", "awareness=1 intellect=1 agility=1 guard=1 life", "starting-life"),
        ("virtual-illusions", "dodge=1 health", "health"),
    ],
)
def test_health_is_rolled_by_each_and_is_at_least_1(game, sheet, most):
    table = play(f'fight "T" rules={game} dice=table')
    assert "4" not in table.do(f"join Rat1..2 side=vermin {sheet}=1d6-2")
    with pytest.raises(Refusal, match="waits"):
        table.do("hurt Rat1 1")
    table.do(f"join Cat side=pets {sheet}=5")
    table.play(f"roll Rat1 1\nroll Rat2 3\njoin Rat3 like=Rat2\nexpect Rat1.{most}=1")
    assert table.state()["combatants"]["Rat3"][most] == table.state()["combatants"]["Rat2"][most]
    rolled = play(f'fight "T" rules={game} seed=s\njoin Rat1..9 side=vermin {sheet}=1d20')
    assert len({card[most] for card in rolled.state()["combatants"].values()}) > 3


def test_a_side_where_one_combatant_is_wanted_is_called_a_side():
    table = play('fight "T" rules=acme\njoin Ila side=circle\njoin Rat1..3 side=vermin')
    with pytest.raises(Refusal) as caught:
        table.do("range Ila vermin melee")
    assert "That is a side" in caught.value.hint and "Rat1" in caught.value.hint
