from games.virtual_illusions.arena import YARD, attack, terms

from support import play, proves

GRAB = f"{attack('Ana Cur aspect=grabbed', 10)}\nnext"


@proves("tool-denied")
def test_a_denied_tool_is_useless_until_it_is_recovered():
    play(f"""{YARD}
        equip Ana whip damage=3
        equip Cur knife
        reject core.unknown-name attack Ana Cur deny=sword
        reject core.unknown-name attack Ana Cur with=sword
        {attack("Bo Cur deny=knife", 9)}
        expect Cur.denied=none
        {attack("Ana Cur with=whip deny=knife recover=2", 15)}
        expect last.outcome=5 last.damage=0 Cur.damage=0 Cur.denied=knife
        recover Cur knife
        reject one-action recover Cur knife
        next
        reject tool-denied attack Cur Ana with=knife
        recover Cur knife
        next
        attack Cur Ana with=knife
    """)


def test_denying_a_denied_tool_restarts_its_count():
    play(f"""{YARD}
        equip Cur knife
        {attack("Ana Cur deny=knife recover=2", 10)}
        recover Cur knife
        {attack("Bo Cur deny=knife recover=2", 10)}
        next
        recover Cur knife
        expect Cur.denied=knife Cur.recovery.knife=1
    """)


@proves("wrong-tool")
def test_a_tool_with_a_list_denies_nothing_else():
    play(f"""{YARD}
        equip Ana tangler skill=rods denies=Wings,tail
        equip Cur wings
        equip Cur knife
        reject wrong-tool attack Ana Cur with=tangler deny=knife
        {attack("Ana Cur with=tangler deny=wings", 10)}
        expect Cur.denied=wings
    """)


@proves("aspect", "tag", "no-tag")
def test_a_tag_gives_2_once_hit_or_miss_and_other_attacks_leave_it():
    play(f"""{YARD}
        {attack("Bo Cur aspect=grabbed", 9)}
        expect Cur.aspects=none
        {GRAB}
        {attack("Ana Cur", 1)}
        next
        reject no-tag attack Bo Cur tag=grabbed ruling="Why not"
        reject no-tag attack Ana Dog tag=grabbed
        reject no-tag attack Ana Cur tag=grabbed,grabbed
        attack Ana Cur tag=grabbed
        pick Ana probe
        pick Cur probe
        expect Ana.tags=grabbed Cur.aspects=grabbed Cur.damage=0
        roll Ana total=1
        expect last.total=3 last.result=miss Ana.tags=none Cur.aspects=none
    """)


def test_a_name_given_twice_spends_the_two_oldest_tags():
    table = play(f"""{YARD}{GRAB}{GRAB}{GRAB}
        expect Cur.aspects=grabbed,grabbed,grabbed
        {attack("Ana Cur tag=grabbed,grabbed aspect=pinned", 6)}
        expect last.total=10 Cur.aspects=grabbed,pinned Ana.tags=grabbed,pinned
    """)
    total = table.events("attack-resolved")[-1]["total"]
    assert terms(total)[1:] == [(2, "grabbed", 9), (2, "grabbed", 14)]


@proves("not-ally")
def test_a_tag_is_given_freely_but_only_to_an_ally():
    table = play(f"""{YARD}{GRAB}{GRAB}
        pass Ana
        reject not-ally give Ana grabbed on=Cur to=Dog
        reject not-ally give Ana grabbed on=Cur to=Ana
        reject no-tag give Bo grabbed on=Cur to=Ana
        give Ana grabbed on=Cur to=Bo
        expect Ana.tags=grabbed Bo.tags=grabbed
        {attack("Bo Cur tag=grabbed", 9)}
        expect last.damage=1 Ana.tags=grabbed Bo.tags=none
    """)
    assert terms(table.events("attack-resolved")[-1]["total"])[-1] == (2, "grabbed", 9, 17)


@proves("nothing-to-remove")
def test_shake_takes_an_action_and_the_oldest_aspect():
    play(f"""{YARD}{GRAB}
        equip Cur knife
        reject nothing-to-remove shake Cur pinned ruling="Why not"
        reject nothing-to-remove shake Ana grabbed
        reject nothing-to-remove recover Cur knife
        {attack("Bo Cur aspect=grabbed", 10)}
        shake Cur grabbed
        expect Cur.aspects=grabbed Ana.tags=none Bo.tags=grabbed
        reject one-action shake Cur grabbed
    """)


@proves("aspect-left")
def test_a_close_combat_aspect_goes_when_its_maker_and_bearer_part():
    play(f"""{YARD}{GRAB}
        give Ana grabbed on=Cur to=Bo
        {attack("Bo Cur aspect=dazed skill=rods", 10)}
        move Bo to=roof
        expect Cur.aspects=grabbed,dazed
        move Cur to=roof
        expect Cur.aspects=dazed Bo.tags=dazed
    """)


def test_a_close_combat_aspect_does_not_hold_across_areas_even_when_the_blow_lands():
    table = play(f"""{YARD}
        move Cur to=roof
        {attack('Ana Cur aspect=grabbed ruling="A long arm"', 10)}
        expect last.result=hit Cur.aspects=none Ana.tags=none
        attack Bo Dog aspect=pinned
        set Dog area=roof ruling="Springs away"
        pick Bo probe
        pick Dog probe
        roll Bo total=9
        expect last.result=hit Dog.aspects=none
    """)
    assert "“grabbed” on Cur is lost, for Ana of the Watch is in another area" in table.report()


def test_a_tag_that_is_lost_before_the_roll_does_not_count():
    play(f"""{YARD}{GRAB}
        attack Ana Cur tag=grabbed
        set Cur area=roof ruling="Springs away"
        pick Ana probe
        pick Cur probe
        roll Ana total=9
        expect last.total=9
    """)


@proves("lift")
def test_lift_takes_a_block_before_an_aspect():
    play(f"""{YARD}{GRAB}
        block Cur GRABBED total=5
        reject core.needs-ruling lift Cur grabbed
        lift Cur grabbed ruling="Moot"
        expect Cur.blocks.grabbed=none Cur.aspects=grabbed
        lift Cur grabbed ruling="Moot"
        expect Cur.aspects=none Ana.tags=none
        reject nothing-to-remove lift Cur grabbed ruling="Moot"
    """)
