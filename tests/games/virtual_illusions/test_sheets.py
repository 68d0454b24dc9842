from games.virtual_illusions.arena import YARD, attack

from support import play

VETERAN = f"""{YARD}
    skill Cur Rods=7
    equip Cur Net skill=rods damage=1 denies=wings
    {attack("Ana Cur deny=net", 12, "feint probe")}
    set Cur dodge=3 damage=4 area=roof ruling="A fall"
"""


def test_like_copies_starting_stats_skills_and_tools():
    play(f"""{VETERAN}
        join Eel,Fox like=Cur health=5
        expect Fox.dodge=10 Fox.health=5 Fox.area=here Fox.side=thieves Fox.skills.rods=7
        expect Eel.tools=net Eel.denied=none Eel.damage=0 Eel.advantage.defense=0
    """)


def test_from_carries_present_stats_and_gear_in_this_fights_spelling():
    earlier = play(VETERAN)
    play(
        """
        fight "Again" rules=virtual-illusions dice=table
        join Ana side=watch dodge=8
        skill Ana rods=1
        equip Ana net
        join Cur from=Yard
        expect Cur.dodge=3 Cur.damage=0 Cur.area=here Cur.denied=none
        attack Cur Ana with=net
        pick Cur probe
        pick Ana probe
        roll Cur 3,1
        expect last.total=9 last.damage=2
        """,
        others=earlier.as_other,
    )


def test_an_outfit_is_the_lines_that_give_skills_and_tools():
    engine = play(VETERAN).engine
    outfit = engine.game.sheets.outfit(engine.replay.fight.game, "Cur")
    assert [*map(engine.grammar.line, outfit)] == [
        "skill Cur Rods=7",
        "equip Cur Net skill=Rods damage=1 denies=wings",
        'set Cur damage=4 status=active ruling="Carried over like this"',
    ]


def test_status_follows_damage_and_health_after_set():
    play(f"""{YARD}
        block Cur door total=5
        set Cur damage=12 area=roof ruling="Thrown"
        expect Cur.status=out Cur.blocks.door=none
        set Cur health=13 ruling="Tougher"
        expect Cur.status=active
        set Cur health=2 ruling="Frailer"
        expect Cur.status=out
        set Cur health=none ruling="Immortal"
        expect Cur.status=active Cur.damage=12
    """)


def test_a_status_given_outright_holds_until_damage_or_health_changes():
    table = play(f"""{YARD}
        block Dog door total=5
        set Dog status=out ruling="Yields"
        set Dog dodge=1 ruling="Kneels"
        expect Dog.status=out Dog.blocks.door=none
    """)
    table.do('set Cur damage=20 status=active ruling="Berserk"')
    assert "goes out again" in table.warnings[-1]
    table.play(f"{attack('Ana Cur', 11)}\nexpect Cur.status=out")


def test_set_denies_and_restores_tools():
    play(f"""{YARD}
        equip Cur knife
        equip Cur net
        {attack("Ana Cur deny=net recover=3", 10)}
        reject core.unknown-name set Cur denied=sword ruling="Dropped"
        set Cur denied=KNIFE,net ruling="Dropped"
        expect Cur.recovery.knife=1 Cur.recovery.net=3
        set Cur denied=none ruling="Handed back"
        expect Cur.denied=none
    """)
