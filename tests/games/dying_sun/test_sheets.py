from games.dying_sun.arena import DUEL

from support import play


def test_a_copy_has_the_starting_stats_and_gear_and_options_win():
    play(f"""{DUEL}
        equip Brute knife size=tiny stowed
        attack Hero Brute roll=11
        attack Brute Hero roll=2
        set Brute attack=5 side=party ruling="Turns coat"
        join Twin,Triplet like=Brute defense=2 npc=no
        expect Twin.hp=20 Twin.attack=0 Twin.defense=2 Twin.side=foes Twin.npc=no Twin.name=Twin
        expect Triplet.weapons.club=ready Triplet.weapons.knife=stowed
    """)


def test_from_carries_stats_gear_and_lasting_wounds_only():
    earlier = play(f"""{DUEL}
        set Hero hp=1 attack=3 at=10 name="The Hero" ruling="Tired"
        equip Hero staff size=small material=wood
        attack Hero Brute with=staff roll=2
        attack Brute Hero roll=12
        choose Brute wound
        roll Hero 1,1
        roll Hero 3,5
        roll Hero 6
    """)
    script = """
        fight "Later" rules=dying-sun
        join hero from=1 defense=1
        expect Hero.name="The Hero" Hero.side=party Hero.hp=20 Hero.attack=3 Hero.defense=1
        expect Hero.status=active Hero.conditions=none Hero.at=none
        expect Hero.wounds=left-shoulder Hero.permanent-wounds=left-shoulder Hero.penalties.str=-1
        expect Hero.weapons.sword=ready Hero.weapons.staff=broken
        reject core.unknown-name join Nobody from=1
    """
    play(script, others=earlier.as_other)


def test_set_changes_only_what_it_names():
    play(f"""{DUEL}
        set Hero conditions=prone,bleeding weapons.SWORD=dropped max_hp=30 ruling="A fall"
        expect Hero.conditions=bleeding,prone Hero.weapons.sword=dropped Hero.hp=20 Hero.max-hp=30
        set Hero conditions=none ruling="Better"
        expect Hero.conditions=none Hero.weapons.sword=dropped
        reject core.unknown-name set Hero weapons.axe=ready ruling="Typo"
        reject core.unknown-name set Hero conditions=sleepy ruling="Typo"
    """)


def test_someone_who_joins_with_no_hit_points_is_already_out():
    play(
        f"{DUEL}join Body like=Brute hp=0\njoin Hurt like=Hero hp=-1\nexpect Body.status=dead "
        "Hurt.status=down"
    )


def test_an_opponent_sees_words_in_place_of_numbers():
    def seen(hp, attack, defense):
        table = play(f"""
            fight "Veil" rules=dying-sun dice=table seed=same
            join Hero side=party hp=20
            join Brute side=foes hp={hp} attack={attack} defense={defense} npc
            attack Brute Hero roll=3
            attack Hero Brute roll=4
            set Brute hp={hp - 1} ruling="A thorn"
        """)
        return table.state("Hero"), table.log("Hero")

    assert seen(77, 1, 2) == seen(55, 3, 4)
    combatants = seen(77, 1, 2)[0]["combatants"]
    assert (combatants["Brute"]["hp"], combatants["Hero"]["hp"]) == ("wounded", 20)
